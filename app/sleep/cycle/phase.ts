import { z } from 'zod';
import type { CycleEvent, Depth } from '../../contract/cycle-event.ts';
import type { PhaseReport } from '../../contract/cycle.ts';
import { DAY_MS } from '../../contract/dates.ts';
import type { Cost } from '../../contract/model.ts';
import { highest, type Random } from '../../contract/random.ts';
import type { OnsetSettings } from '../../contract/settings.ts';
import type { Mood } from '../../contract/sleep.ts';
import type { NewThought, Settlement, SourceQuote, Thought } from '../../contract/thought.ts';
import type { Work } from '../../contract/work.ts';
import type { Asker, ReplyCounter } from '../ask.ts';
import type { Comparer } from './similarity.ts';
import type { SampledNote, Snapshot } from './snapshot.ts';

export interface CycleSoFar {
  readonly budget: Cost;
  readonly depth: Depth;
  /** The phases before the one that is running. */
  readonly earlier: readonly PhaseReport[];
}

/** What a phase of the cycle is given. Its model will not go past `allowance`: see `whileBudgetLasts`. */
export interface PhaseContext extends Asker {
  readonly allowance: Cost;
  readonly snapshot: Snapshot;
  readonly notebook: Notebook;
  readonly compare: Comparer;
  readonly replies: ReplyCounter;
  readonly settings: OnsetSettings;
  readonly pollSeconds: number;
  readonly cycle: CycleSoFar;
  /** The day's mood, from light sleep. */
  readonly mood: Mood | null;
  readonly random: Random;
  readonly now: () => number;
  readonly report: Work['report'];
}

/** The reply to every prompt that asks for an idea. */
export const ideaSchema = z.object({ idea: z.string() });

/** One cycle's place in the journal. A phase writes there after every reply, and reads there what is left to do. */
export interface Notebook {
  /** This folder's, from every night, oldest first. Those from a hidden note are left out. */
  readonly thoughts: (kind: Thought['kind']) => readonly Thought[];
  readonly add: (thought: NewThought) => Thought;
  readonly settle: (thought: Thought, settlement: Settlement) => void;
  /** Stores a kept thought as a fragment. */
  readonly publish: (thought: Thought, confidence: number) => void;
  /** Lets a published thought go on a morning. */
  readonly offer: (thought: Thought) => void;
  readonly emit: (event: CycleEvent) => void;
  /** What the running phase last saved, or null. */
  readonly checkpoint: () => unknown;
  readonly saveCheckpoint: (checkpoint: unknown) => void;
  /** What the running phase has cost, over all its attempts. */
  readonly spent: () => Cost;
  readonly charge: (cost: Cost) => void;
  /** All of `work` is written, or none of it. */
  readonly atomically: (work: () => void) => void;
}

/** The same for two pairs of the same passages, in either order. */
export function sourcesKey(sources: readonly SourceQuote[]): string {
  return sources
    .map(({ quote }) => quote)
    .sort()
    .join('\n');
}

/** Everything that is or was a fragment. */
export function keptOf(thoughts: readonly Thought[]): Thought[] {
  return thoughts.filter(({ state }) => state === 'kept' || state === 'developed');
}

export function tonightOf(thoughts: readonly Thought[]): Thought[] {
  return thoughts.filter(({ isTonight }) => isTonight);
}

export function bestFirst(a: Pick<Thought, 'score'>, b: Pick<Thought, 'score'>): number {
  return b.score - a.score;
}

/** What this cycle has offered to the morning: hypotheses before glimpses, and the best first. */
export function offeredTonight({ thoughts }: Notebook): Thought[] {
  return [thoughts('hypothesis'), thoughts('glimpse')].flatMap((ideas) =>
    tonightOf(ideas)
      .filter(({ isOffered }) => isOffered)
      .sort(bestFirst),
  );
}

/** Without a rest after its replay, the same oldest notes would lead every night. */
const REST_DAYS = 21;

/** Each note that no earlier cycle has replayed since it was written, or else within its rest; then the others. */
export function byTurn(
  { snapshot, notebook, now }: { snapshot: Snapshot; notebook: Notebook; now: () => number },
  order: 'recent' | 'fading',
): SampledNote[] {
  const daysSinceReplay = new Map(
    notebook
      .thoughts('gist')
      .filter(({ isTonight }) => !isTonight)
      .flatMap(({ sources, createdMs }) => sources.map(({ path }) => [path, (now() - createdMs) / DAY_MS])),
  );
  const isResting = ({ path, ageDays }: SampledNote): boolean => {
    const days = daysSinceReplay.get(path) ?? Infinity;
    return days < REST_DAYS && Math.floor(days) <= ageDays;
  };
  const pages = highest(snapshot.pages, Infinity, ({ ageDays }) => (order === 'recent' ? -ageDays : ageDays));
  return [...pages.filter((page) => !isResting(page)), ...pages.filter(isResting)];
}
