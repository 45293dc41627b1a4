import { z } from 'zod';
import { highest } from '../../contract/random.ts';
import { ask } from '../ask.ts';
import { isGarbled, wordingOf } from '../judging/wording.ts';
import { byTurn } from '../memory/pages.ts';
import type { Page } from '../memory/snapshot.ts';
import { breadthOf, outcomeOf, whileShareLasts } from '../share.ts';
import type { Sleeper } from '../sleeper.ts';
import type { StepResult } from '../steps.ts';
import { tonightOf } from '../thought.ts';
import { CONTRADICTION_CHECKS, seekContradictions } from './contradictions.ts';

/** Contradictions are sought once this many notes have been replayed, so that a small share reaches them too. */
const NOTES_BEFORE_CONTRADICTIONS = 6;
const GIST = { temperature: 0.3, maxTokens: 70 };

const gistSchema = z.object({ gist: z.string() });

/** Draws out the gist of recent and fading notes in turn, and looks for contradictions between them. */
export async function replay(sleeper: Sleeper): Promise<StepResult> {
  const { notebook } = sleeper;
  const replayed = (): Set<string | undefined> =>
    new Set(tonightOf(notebook.thoughts('gist')).map(({ sources }) => sources[0]?.path));
  const pages = pagesToReplay(sleeper);
  const report = (done: number): void =>
    sleeper.report({ label: 'Replaying notes', done, total: pages.length + CONTRADICTION_CHECKS });
  const replayUpTo = async (count: number, doneBefore: number): Promise<void> => {
    for (const page of pages) {
      if (replayed().size >= count) return;
      if (replayed().has(page.path)) continue;
      report(replayed().size + doneBefore);
      await drawGist(sleeper, page);
    }
  };
  const isWhole = await whileShareLasts(async () => {
    await replayUpTo(NOTES_BEFORE_CONTRADICTIONS, 0);
    await seekContradictions(sleeper, pages, (checks) => report(replayed().size + checks));
    await replayUpTo(pages.length, CONTRADICTION_CHECKS);
  });
  return outcomeOf({ isWhole, didWork: replayed().size > 0, reason: sleeper.tally.finish() });
}

function pagesToReplay(sleeper: Sleeper): Page[] {
  const fading = byTurn(sleeper, 'fading');
  const inTurn = byTurn(sleeper, 'recent').flatMap((page, at) => [page, fading[at] ?? page]);
  return [...new Set(inTurn)].slice(0, breadthOf(sleeper.settings));
}

/**
 * A note's gist comes from its leading passage among the newest. One drawn from several says what no quote bears out.
 * A gist that fails is stored too, as discarded, so that a resumed replay does not ask for it again.
 */
async function drawGist(sleeper: Sleeper, page: Page): Promise<void> {
  const { snapshot, notebook, tally } = sleeper;
  const [scrap] = highest(page.scraps, 1, ({ ageDays }) => -ageDays);
  if (!scrap) return;
  const slots = {
    subject: snapshot.subjectOf(scrap),
    passages: [scrap.quote],
    language: snapshot.languageOf(scrap),
  };
  const answer = await ask(sleeper, { prompt: 'replay', slots, ...GIST }, gistSchema);
  const text = answer.ok ? answer.value.gist.trim() : '';
  const isAboutIt = snapshot.vocabulary.likeness(text, wordingOf(scrap).join('\n')) > 0;
  const state = isAboutIt && !isGarbled(text, [scrap]) ? 'kept' : 'discarded';
  notebook.add({ kind: 'gist', state, provenance: 'replay', text, sources: [scrap] });
  tally.count(answer);
}
