import { z } from 'zod';
import type { Model } from '../../../app/contract/model.ts';
import { seededRandom } from '../../../app/contract/random.ts';
import { unwatched } from '../../../app/contract/work.ts';
import { ask } from '../../../app/cycle/ask.ts';
import { cosine } from '../../../app/cycle/judging/gauge.ts';
import { isGarbled, isGrounded, isWholeSentence } from '../../../app/cycle/judging/wording.ts';
import { pairsAmong, shuffle } from '../../../app/cycle/memory/draw.ts';
import { takeSnapshot } from '../../../app/cycle/memory/snapshot.ts';
import { tonightOf } from '../../../app/cycle/thought.ts';
import { phasesOf } from '../../../app/journal/cycles.ts';
import { thoughtsOf } from '../../../app/journal/thoughts.ts';
import { readFolder } from '../../../app/notes/read-folder.ts';
import { meanOf } from './interval.ts';
import type { Arm } from './nights.ts';

/** Integration stages only what is coherent and grounded, so those two are measured on all that was drafted. */
export const MEASURES = {
  distance: { label: 'Distance from the nearest passage', digits: 2 },
  diversity: { label: 'Distance between hypotheses', digits: 2 },
  coherent: { label: 'Share of drafts that are coherent', digits: 2 },
  grounded: { label: 'Share of drafts that are grounded', digits: 2 },
  staged: { label: 'Hypotheses staged', digits: 1 },
  tokens: { label: 'Tokens spent', digits: 0 },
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
  const reading = await readFolder({ root, indexFolder: null, exclude: { globs: [], tags: [] } }, unwatched);
  const nothing = { felt: [], farPairs: [], wanted: [], isMemory: () => true };
  const snapshot = takeSnapshot(reading.corpus(), nothing, { random, nowMs: Date.now() });
  reading.close();
  const embed = (items: readonly { text: string }[]) =>
    model.embed(
      items.map(({ text }) => text),
      signal,
    );
  const passages = await embed(snapshot.scraps.map(({ quote }) => ({ text: quote })));
  const distanceOf = (vectors) =>
    meanOf(vectors.map((vector) => 1 - Math.max(...passages.map((passage) => cosine(vector, passage)))));

  async function coherentShare(drafts) {
    let coherent = 0;
    for (const { text } of drafts.filter((draft) => !isGarbled(draft.text, draft.sources))) {
      const answer = await ask(
        { model, prompts: () => SENSE_PROMPT, signal },
        { prompt: 'sense', slots: { text }, temperature: 0, maxTokens: 20 },
        z.object({ sense: z.enum(['yes', 'no']) }),
      );
      if (isWholeSentence(text) && answer.ok && answer.value.sense === 'yes') coherent += 1;
    }
    return coherent / drafts.length;
  }

  return {
    async night(arm: Arm, night: number) {
      const { journal } = arm.context();
      const { id } = arm.nights()[night];
      const drafts = tonightOf(thoughtsOf(journal, id, 'hypothesis')).filter(
        ({ provenance, text }) => provenance !== 'contradiction' || text !== '',
      );
      const staged = await embed(drafts.filter(({ state }) => state === 'kept'));
      const grounded = drafts.filter(
        ({ text, sources }) =>
          sources.every(snapshot.holds) && isGrounded(snapshot.vocabulary, text, sources),
      );
      return {
        drafts,
        distance: distanceOf(staged),
        diversity: meanOf(pairsAmong(staged).map(([a, b]) => 1 - cosine(a, b))),
        coherent: await coherentShare(drafts),
        grounded: grounded.length / drafts.length,
        staged: staged.length,
        tokens: phasesOf(journal, id).reduce((sum, { cost }) => sum + cost.tokens, 0),
      };
    },

    /** The control: what the measures make of sure nonsense. */
    async scrambled(drafts) {
      const nonsense = shuffle(drafts, random)
        .slice(0, SCRAMBLED_SAMPLE)
        .map(({ text, sources }) => ({
          text: `${shuffle(text.slice(0, -1).split(' '), random).join(' ')}.`,
          sources,
        }));
      return { distance: distanceOf(await embed(nonsense)), coherent: await coherentShare(nonsense) };
    },
  };
}
