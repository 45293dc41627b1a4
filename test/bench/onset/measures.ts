import { z } from 'zod';
import type { Model } from '../../../app/contract/model.ts';
import { seededRandom, shuffle } from '../../../app/contract/random.ts';
import { unwatched } from '../../../app/contract/work.ts';
import { phasesOf } from '../../../app/journal/sleep/cycles.ts';
import { thoughtsOf } from '../../../app/journal/sleep/thoughts.ts';
import { readFolder } from '../../../app/notes/read-folder.ts';
import { ask } from '../../../app/sleep/ask.ts';
import { tonightOf } from '../../../app/sleep/cycle/phase.ts';
import { denseCosine } from '../../../app/sleep/cycle/similarity.ts';
import { takeSnapshot } from '../../../app/sleep/cycle/snapshot.ts';
import { isGarbled, isGrounded } from '../../../app/sleep/cycle/wording.ts';
import { endsSentence } from '../../../app/text/prose.ts';
import { meanInterval, meanOf, shareInterval } from './interval.ts';
import type { Arm } from './nights.ts';

/** Integration stages only what is coherent and grounded, so those two are measured on all that was drafted. */
export const MEASURES = {
  distance: { label: 'Distance from the nearest passage', interval: meanInterval },
  diversity: { label: "Distance from the night's other hypotheses", interval: meanInterval },
  coherent: { label: 'Share of drafts that are coherent', interval: shareInterval },
  grounded: { label: 'Share of drafts that are grounded', interval: shareInterval },
};

const SCRAMBLED_SAMPLE = 20;
const SENSE_PROMPT = `Say whether a sentence makes sense. Reply in JSON, like this.
Scales before the practise piece than harder slowly.
{"sense": "no"}
What if you practised the hardest bar first, while you are fresh?
{"sense": "yes"}
---
{{text}}`;

/** Unlike the cycle, this measures a text against every passage of the folder. */
export async function createMeasurer(model: Model, root: string) {
  const { signal } = unwatched;
  const random = seededRandom(1);
  const reading = await readFolder(
    { root, indexFolder: null, exclude: { globs: [], tags: [], never: [] } },
    unwatched,
  );
  const nothing = { felt: [], farPairs: [], wanted: [], isMemory: () => true };
  const snapshot = takeSnapshot(reading.corpus, nothing, { random, nowMs: Date.now() });
  reading.close();
  const embed = (items: readonly { text: string }[]) =>
    model.embed(
      items.map(({ text }) => text),
      signal,
    );
  const passages = await embed(snapshot.snippets.map(({ quote }) => ({ text: quote })));
  const distanceOf = (vector) => 1 - Math.max(...passages.map((passage) => denseCosine(vector, passage)));

  async function isCoherent({ text, sources }) {
    if (isGarbled(text, sources) || !endsSentence(text)) return false;
    const answer = await ask(
      { model, prompts: () => SENSE_PROMPT, signal },
      { prompt: 'sense', slots: { text }, temperature: 0, maxTokens: 20 },
      z.object({ sense: z.enum(['yes', 'no']) }),
    );
    return answer.ok && answer.value.sense === 'yes';
  }

  return {
    /** Each measure has a value for every hypothesis or draft of the night. */
    async night(arm: Arm, night: number) {
      const { journal } = arm.context();
      const { id } = arm.nights()[night];
      const drafts = tonightOf(thoughtsOf(journal, id, 'hypothesis')).filter(
        ({ provenance, text }) => provenance !== 'contradiction' || text !== '',
      );
      const staged = await embed(drafts.filter(({ state }) => state === 'kept'));
      const othersOf = (vector) => staged.filter((other) => other !== vector);
      return {
        drafts,
        distance: staged.map(distanceOf),
        diversity: staged
          .map((vector) => meanOf(othersOf(vector).map((other) => 1 - denseCosine(vector, other))))
          .filter(Number.isFinite),
        coherent: await Array.fromAsync(drafts, isCoherent),
        grounded: drafts.map(
          ({ text, sources }) =>
            sources.every(snapshot.holds) && isGrounded(snapshot.vocabulary, text, sources),
        ),
        tokens: phasesOf(journal, id).reduce((sum, { cost }) => sum + cost.tokens, 0),
      };
    },

    /** The control: what the measures make of sure nonsense. */
    async scrambled(drafts) {
      const nonsense = shuffle(drafts, random)
        .filter(({ text }) => text !== '')
        .slice(0, SCRAMBLED_SAMPLE)
        .map(({ text, sources }) => ({
          text: `${shuffle(text.slice(0, -1).split(' '), random).join(' ')}.`,
          sources,
        }));
      return {
        distance: meanOf((await embed(nonsense)).map(distanceOf)),
        coherent: meanOf((await Array.fromAsync(nonsense, isCoherent)).map(Number)),
      };
    },
  };
}
