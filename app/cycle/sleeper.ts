import type { Depth } from '../contract/cycle-event.ts';
import type { PhaseReport } from '../contract/cycle.ts';
import type { Cost } from '../contract/model.ts';
import type { OnsetSettings } from '../contract/onset-settings.ts';
import type { Random } from '../contract/random.ts';
import type { Mood } from '../contract/sleep.ts';
import type { Work } from '../contract/work.ts';
import type { Asker } from './ask.ts';
import type { Gauge } from './judging/gauge.ts';
import type { Snapshot } from './memory/snapshot.ts';
import type { Tally } from './tally.ts';
import type { Notebook } from './thought.ts';

export interface CycleSoFar {
  readonly budget: Cost;
  readonly depth: Depth;
  /** The phases before the one that is running. */
  readonly earlier: readonly PhaseReport[];
}

/** What a phase of the cycle is given. Its model will not go past `allowance`: see `whileShareLasts`. */
export interface Sleeper extends Asker {
  readonly allowance: Cost;
  readonly snapshot: Snapshot;
  readonly notebook: Notebook;
  readonly gauge: Gauge;
  readonly tally: Tally;
  readonly settings: OnsetSettings;
  readonly pollSeconds: number;
  readonly cycle: CycleSoFar;
  /** The day's mood, from light sleep. */
  readonly mood: Mood | null;
  readonly random: Random;
  readonly now: () => number;
  readonly report: Work['report'];
}
