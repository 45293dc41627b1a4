import type { CycleReport, Phase, PhaseReport, TimedEvent } from '../../app/contract/cycle.ts';

// Across runs from 0 to 100, and so does down, from awake to the deepest.

interface Point {
  readonly across: number;
  readonly down: number;
}

interface Span extends PhaseReport {
  readonly from: number;
  readonly width: number;
}

export interface Mark extends Point {
  readonly kind: 'glimpse' | 'hypothesis' | 'discarded' | 'woken' | 'round';
  readonly event: TimedEvent['event'];
}

interface Trace {
  readonly spans: readonly Span[];
  /** Each is where the line leaves its level for a new one. */
  readonly turns: readonly Point[];
  readonly marks: readonly Mark[];
}

const DOWN_PER_STAGE = 10;
/** Only onset's depth is measured. The other phases are drawn at fixed levels, rising towards waking. */
const LEVELS: Readonly<Record<Exclude<Phase, 'onset'>, number>> = {
  replay: 94,
  imagination: 88,
  integration: 82,
  return: 30,
};
export const BANDS = [
  { name: 'Awake', down: 0 },
  { name: 'Drifting', down: 3.5 * DOWN_PER_STAGE },
  { name: 'Peak', down: 5.5 * DOWN_PER_STAGE },
  { name: 'Too deep', down: 7 * DOWN_PER_STAGE },
  { name: 'Dreaming', down: LEVELS.imagination },
];
/** Room for a phase's name, however short it was. */
const MIN_WIDTH = 13;
/** How far across the line takes to change its level. */
const TURN_WIDTH = 1.4;

const MARKS: Partial<Record<TimedEvent['event']['type'], Mark['kind']>> = {
  'fragment-discarded': 'discarded',
  'alarm-abort': 'woken',
  'dali-interrupt': 'round',
};

function spansOf({ phases, events }: Pick<CycleReport, 'phases' | 'events'>): Span[] {
  const drawn = phases.filter(
    ({ phase, cost, status }) =>
      status !== 'skipped' || cost.tokens > 0 || events.some((timed) => timed.phase === phase),
  );
  const seconds = drawn.reduce((sum, { cost }) => sum + cost.seconds, 0);
  const spare = 100 - MIN_WIDTH * drawn.length;
  let from = 0;
  return drawn.map((report) => {
    const width = MIN_WIDTH + spare * (seconds > 0 ? report.cost.seconds / seconds : 1 / drawn.length);
    from += width;
    return { ...report, from: from - width, width };
  });
}

/** The line of a cycle's depth over its time asleep, and the events along it. */
export function traceOf(cycle: Pick<CycleReport, 'phases' | 'events' | 'ended'>): Trace {
  const spans = spansOf(cycle);
  const turns: Point[] = [];
  const marks: Mark[] = [];
  const clearFrom = (across: number): number =>
    Math.max(across, (turns.at(-1)?.across ?? -Infinity) + TURN_WIDTH);
  const turn = (across: number, down: number): void => void turns.push({ across: clearFrom(across), down });

  for (const { phase, from, width, cost, status } of spans) {
    let level = phase === 'onset' ? 0 : LEVELS[phase];
    if (phase !== 'onset') turn(from, level);
    const events = cycle.events.filter((timed) => timed.phase === phase);
    for (const [at, { seconds, event }] of events.entries()) {
      // Short of the phase's end, so that its last turns fit in.
      const across = from + (width - 2 * TURN_WIDTH) * Math.min(1, seconds / (cost.seconds || 1));
      const kind = event.type === 'fragment-captured' ? event.kind : MARKS[event.type];
      if (event.type === 'onset-started') turn(across, (level = event.stage * DOWN_PER_STAGE));
      if (event.type === 'depth-changed') turn(across, (level = event.to * DOWN_PER_STAGE));
      if (event.type === 'alarm-abort') turn(across, 0);
      if (kind) marks.push({ kind, event, across: clearFrom(across), down: kind === 'woken' ? 0 : level });
      const staysAwake = status === 'stopped' && at === events.length - 1;
      if (event.type === 'alarm-abort' && !staysAwake) turn(across, level);
    }
  }
  if (cycle.ended) turn(100 - MIN_WIDTH / 2, 0);
  return { spans, turns, marks };
}

/** An SVG path from waking, through each turn as a smooth step, to the end. */
export function pathOf({ turns }: Trace): string {
  const steps = turns.map(({ across, down }, at) => {
    const [before, middle] = [turns[at - 1]?.down ?? 0, across + TURN_WIDTH / 2];
    return `H${across}C${middle} ${before} ${middle} ${down} ${across + TURN_WIDTH} ${down}`;
  });
  return `M0 0${steps.join('')}H100`;
}
