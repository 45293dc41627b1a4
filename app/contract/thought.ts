import type { IdeaFragment } from './fragment.ts';
import type { Mood } from './sleep.ts';

/** Words that stand in a note exactly as they do here. Code picks them; the model never writes a quote. */
export interface SourceQuote {
  readonly path: string;
  readonly title: string;
  readonly quote: string;
}

export type SourcePair = readonly [SourceQuote, SourceQuote];

export const THOUGHT_KINDS = ['glimpse', 'gist', 'hypothesis', 'opening'] as const;
/** `raw` awaits its first assessment and `staged` its last. A `developed` glimpse or gist has become a hypothesis. */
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
  readonly sources: readonly SourceQuote[];
}

export type NewThought = Pick<Thought, 'kind' | 'state' | 'provenance' | 'text' | 'sources'> &
  Partial<Pick<Thought, 'mood'>>;
export type Settlement = Pick<Thought, 'state'> & Partial<Pick<Thought, 'score' | 'marker' | 'isSound'>>;
