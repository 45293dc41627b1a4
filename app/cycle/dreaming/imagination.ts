import { highest } from '../../contract/random.ts';
import { ask } from '../ask.ts';
import { slotsFor } from '../judging/observer.ts';
import { tidy } from '../judging/wording.ts';
import { selectionFor } from '../onset/mood.ts';
import { breadthOf, outcomeOf, whileShareLasts } from '../share.ts';
import type { Sleeper } from '../sleeper.ts';
import type { StepResult } from '../steps.ts';
import { bestFirst, ideaSchema, type Source, type Thought } from '../thought.ts';
import { echoOf } from './echo.ts';

const MAX_GLIMPSES_DEVELOPED = 6;
/** In a threat mood, one draft in so many is a rehearsal. */
const REHEARSAL_TURN = 3;
/** Drafts of one manner come in runs, which share the start of their prompt and so cost a local model less. */
const MANNER_RUN = 4;
const DRAFT = { temperature: 0.7, minP: 0.1, maxTokens: 100 };

/** Develops glimpses and gists, by turns, into drafts for integration to judge. */
export async function imagination(sleeper: Sleeper): Promise<StepResult> {
  const drafted = (): number =>
    sleeper.notebook
      .thoughts('hypothesis')
      .filter(({ provenance }) => provenance !== 'contradiction')
      .filter(({ isTonight, state }) => isTonight || state === 'raw').length;
  const seeds = seedsOf(sleeper);
  const total = Math.min(breadthOf(sleeper.settings), drafted() + seeds.length);
  const isWhole = await whileShareLasts(async () => {
    for (const seed of seeds) {
      if (drafted() >= total) return;
      sleeper.report({ label: 'Imagining', done: drafted(), total });
      const sources = seed.kind === 'gist' ? await echoOf(sleeper, seed) : seed.sources;
      if (sources) await develop(sleeper, seed, sources, mannerOf(sleeper, seed, drafted()));
    }
  });
  if (isWhole && drafted() === 0) return { status: 'skipped', reason: 'nothing_to_develop' };
  return outcomeOf({ isWhole, didWork: drafted() > 0, reason: sleeper.tally.finish() });
}

/** From this night or an earlier one: glimpses marked as curious, then the best others; and the latest gists. */
function seedsOf({ notebook, snapshot }: Sleeper): Thought[] {
  const waiting = (kind: Thought['kind']): Thought[] =>
    notebook
      .thoughts(kind)
      .filter(({ state, isOffered, isDismissed }) => state === 'kept' && !isOffered && !isDismissed)
      .filter(({ sources }) => sources.every(snapshot.holds));
  const glimpses = highest(waiting('glimpse').sort(bestFirst), MAX_GLIMPSES_DEVELOPED, ({ marker }) =>
    Number(marker === 'curiosity'),
  );
  const gists = highest(waiting('gist'), Infinity, ({ isTonight }) => Number(isTonight));
  return [...new Set([...glimpses.flatMap((seed, at) => [seed, ...gists.slice(at, at + 1)]), ...gists])];
}

/** The name of a prompt. */
function mannerOf({ mood }: Sleeper, { marker }: Thought, turn: number): string {
  const isThreat = selectionFor(mood) === 'threat';
  if (isThreat && (marker === 'anxiety' || turn % REHEARSAL_TURN === 0)) return 'rehearsal';
  return Math.floor(turn / MANNER_RUN) % 2 === 0 ? 'what-if' : 'recombination';
}

async function develop(
  sleeper: Sleeper,
  seed: Thought,
  sources: readonly Source[],
  manner: string,
): Promise<void> {
  const { notebook } = sleeper;
  const slots = { ...slotsFor(sleeper, sources), hunch: seed.text };
  const answer = await ask(sleeper, { prompt: manner, slots, ...DRAFT }, ideaSchema);
  notebook.atomically(() => {
    notebook.add({
      kind: 'hypothesis',
      state: answer.ok ? 'raw' : 'discarded',
      provenance: manner,
      text: answer.ok ? tidy(answer.value.idea) : '',
      sources,
      mood: seed.mood,
    });
    if (answer.ok) notebook.settle(seed, { state: 'developed' });
  });
  sleeper.tally.count(answer);
}
