import { z } from 'zod';
import type { CycleEvent } from '../contract/cycle-event.ts';
import type { IdeaFragment } from '../contract/fragment.ts';
import type { Cost } from '../contract/model.ts';
import type { Mood } from '../contract/sleep.ts';

/** Words that stand in a note exactly as they do here. Code picks them; the model never writes a quote. */
export interface Source {
  readonly path: string;
  readonly title: string;
  readonly quote: string;
}

export type SourcePair = readonly [Source, Source];

/** The reply to every prompt that asks for an idea. */
export const ideaSchema = z.object({ idea: z.string() });

export const THOUGHT_KINDS = ['glimpse', 'gist', 'hypothesis', 'opening'] as const;
/** `raw` awaits its first judgement and `staged` its last. A `developed` glimpse or gist has become a hypothesis. */
export const THOUGHT_STATES = ['raw', 'staged', 'kept', 'developed', 'discarded'] as const;

/** Something that the model wrote in a cycle. Only kept glimpses and hypotheses become fragments. */
export interface Thought extends Pick<IdeaFragment, 'text' | 'provenance' | 'score' | 'marker'> {
  readonly id: number;
  readonly kind: (typeof THOUGHT_KINDS)[number];
  readonly state: (typeof THOUGHT_STATES)[number];
  readonly createdMs: number;
  /** It was written in this cycle. */
  readonly isTonight: boolean;
  /** Its judge found it clear, new and true to both notes: good enough for a morning. */
  readonly isSound: boolean;
  /** It has been offered to a morning. */
  readonly isOffered: boolean;
  readonly isDismissed: boolean;
  readonly mood: Mood | null;
  readonly sources: readonly Source[];
}

export type NewThought = Pick<Thought, 'kind' | 'state' | 'provenance' | 'text' | 'sources'> &
  Partial<Pick<Thought, 'mood'>>;
export type Settlement = Pick<Thought, 'state'> & Partial<Pick<Thought, 'score' | 'marker' | 'isSound'>>;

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
export function pairKey(sources: readonly Source[]): string {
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
