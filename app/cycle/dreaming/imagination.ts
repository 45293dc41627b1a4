import { ask } from '../ask.ts';
import { slotsFor } from '../judging/observer.ts';
import { highest, pairsAmong, spreadOut } from '../memory/draw.ts';
import { selectionFor } from '../onset/mood.ts';
import { breadthOf, outcomeOf, whileShareLasts } from '../share.ts';
import type { Sleeper } from '../sleeper.ts';
import type { StepResult } from '../steps.ts';
import { bestFirst, ideaSchema, pairKey, type Source, type Thought } from '../thought.ts';

const MAX_GLIMPSES_DEVELOPED = 6;
const USES_OF_A_GIST = 2;
/** In a threat mood, one draft in so many is a rehearsal. */
const REHEARSAL_TURN = 3;
const DRAFT = { temperature: 0.8, minP: 0.1, maxTokens: 100 };

/** What a hypothesis grows from: a glimpse, or the gists of two notes. */
interface Seed {
  readonly hunch: string;
  readonly sources: readonly Source[];
  readonly glimpse?: Thought;
}

/** Develops glimpses and pairs of gists, by turns, into drafts for integration to judge. */
export async function imagination(sleeper: Sleeper): Promise<StepResult> {
  const drafted = (): number =>
    sleeper.notebook
      .thoughts('hypothesis')
      .filter(({ provenance }) => provenance !== 'contradiction')
      .filter(({ isTonight, state }) => isTonight || state === 'raw').length;
  const isWhole = await whileShareLasts(async () => {
    const [glimpses, gists] = [glimpseSeeds(sleeper), await gistSeeds(sleeper)];
    const byTurns = glimpses.flatMap((seed, at) => [seed, ...gists.slice(at, at + 1)]);
    const seeds = [...new Set([...byTurns, ...gists])].slice(
      0,
      Math.max(0, breadthOf(sleeper.settings) - drafted()),
    );
    const total = drafted() + seeds.length;
    for (const seed of seeds) {
      sleeper.report({ label: 'Imagining', done: drafted(), total });
      await develop(sleeper, seed, drafted());
    }
  });
  if (isWhole && drafted() === 0) return { status: 'skipped', reason: 'nothing_to_develop' };
  return outcomeOf({ isWhole, didWork: drafted() > 0, reason: sleeper.tally.finish() });
}

/** Curiosity first, and then the best, from this night or an earlier one. */
function glimpseSeeds({ notebook, snapshot }: Sleeper): Seed[] {
  const waiting = notebook
    .thoughts('glimpse')
    .filter(({ state, isOffered, isDismissed }) => state === 'kept' && !isOffered && !isDismissed)
    .filter(({ sources }) => sources.every(snapshot.holds))
    .sort(bestFirst);
  return highest(waiting, MAX_GLIMPSES_DEVELOPED, ({ marker }) => Number(marker === 'curiosity')).map(
    (glimpse) => ({ hunch: glimpse.text, sources: glimpse.sources, glimpse }),
  );
}

/** The last night's worth of gists, in pairs that no link joins, those with most in common first. */
async function gistSeeds(sleeper: Sleeper): Promise<Seed[]> {
  const { notebook, snapshot, gauge } = sleeper;
  const used = new Set(notebook.thoughts('hypothesis').map(({ sources }) => pairKey(sources)));
  const gists = notebook
    .thoughts('gist')
    .filter(({ state }) => state === 'kept')
    .slice(-breadthOf(sleeper.settings))
    .flatMap(({ text, sources }) => sources.filter(snapshot.holds).map((source) => ({ text, source })));
  const pairs = pairsAmong(gists).filter(([a, b]) => snapshot.areApart(a.source, b.source));
  const similarity = await gauge(
    pairs.flat().map(({ source }) => source.quote),
    sleeper,
  );
  const closest = highest(pairs, Infinity, ([a, b]) => similarity(a.source.quote, b.source.quote));
  return spreadOut(closest, USES_OF_A_GIST)
    .map(([a, b]) => ({ hunch: `${a.text} ${b.text}`, sources: [a.source, b.source] }))
    .filter(({ sources }) => !used.has(pairKey(sources)));
}

function mannerOf({ mood }: Sleeper, { glimpse }: Seed, turn: number): string {
  const isThreat = selectionFor(mood) === 'threat';
  if (isThreat && (glimpse?.marker === 'anxiety' || turn % REHEARSAL_TURN === 0)) return 'rehearsal';
  // In twos, since glimpses and gists also come by turns and each should get both.
  return Math.floor(turn / 2) % 2 === 0 ? 'what-if' : 'recombination';
}

async function develop(sleeper: Sleeper, seed: Seed, turn: number): Promise<void> {
  const { notebook } = sleeper;
  const { hunch, sources, glimpse } = seed;
  const manner = mannerOf(sleeper, seed, turn);
  const slots = { ...slotsFor(sleeper, sources), hunch };
  const answer = await ask(sleeper, { prompt: manner, slots, ...DRAFT }, ideaSchema);
  notebook.atomically(() => {
    notebook.add({
      kind: 'hypothesis',
      state: answer.ok ? 'raw' : 'discarded',
      provenance: manner,
      text: answer.ok ? answer.value.idea.replace(/\s+/g, ' ').trim() : '',
      sources,
      mood: glimpse?.mood,
    });
    if (glimpse && answer.ok) notebook.settle(glimpse, { state: 'developed' });
  });
  sleeper.tally.count(answer);
}
