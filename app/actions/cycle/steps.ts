import { phaseSchema, type Phase, type PhaseReport } from '../../contract/cycle.ts';
import { DAY_MS } from '../../contract/dates.ts';
import { messageOf } from '../../contract/errors.ts';
import { highest } from '../../contract/random.ts';
import { DAYS_REMEMBERED } from '../../cycle/days.ts';
import { createGauge, type Gauge } from '../../cycle/judging/gauge.ts';
import { moodOf } from '../../cycle/light-sleep.ts';
import type { Snapshot } from '../../cycle/memory/snapshot.ts';
import { depthFor } from '../../cycle/onset/depth.ts';
import { runPhase, type CycleInput } from '../../cycle/run-phase.ts';
import { cycleBudget } from '../../cycle/share.ts';
import type { StepResult } from '../../cycle/steps.ts';
import {
  endCycle,
  listCycles,
  markPhase,
  phasesOf,
  startCycle,
  type StoredCycle,
} from '../../journal/cycles.ts';
import { dropThoughtsBefore } from '../../journal/thoughts.ts';
import type { OpenFolder } from '../folders.ts';
import { feelingsOf } from '../sleep/light.ts';
import type { Night, SleepStep } from '../sleep/night.ts';
import { openNotebook } from './notebook.ts';
import { snapshotOf } from './snapshot.ts';

interface OpenCycle extends Pick<StoredCycle, 'id' | 'depth' | 'budget'> {
  readonly folder: OpenFolder;
  readonly snapshot: Snapshot;
  readonly gauge: Gauge;
}

/** The five phases of one cycle. None needs another: each works with what this night and earlier ones have left. */
export function cycleSteps(): SleepStep[] {
  let cycle: OpenCycle | string | undefined;
  return phaseSchema.options.map((phase) => ({
    name: phase,
    needs: [],
    async run(night) {
      cycle ??= openCycle(night);
      return typeof cycle === 'string' ? { status: 'skipped', reason: cycle } : step(night, cycle, phase);
    },
  }));
}

/** Takes up the cycle that was stopped tonight, or begins one. Gives the reason if there is to be none. */
function openCycle(night: Night): OpenCycle | string {
  const { context, folders, budget, date } = night;
  const { journal } = context;
  const cycles = listCycles(journal, context.folders);
  const tonight = cycles.filter((cycle) => cycle.date === date);
  const open = (folder: OpenFolder, snapshot: Snapshot): Omit<OpenCycle, 'id' | 'depth' | 'budget'> => ({
    folder,
    snapshot,
    gauge: createGauge(snapshot.vocabulary),
  });

  const stopped = tonight.at(-1)?.ended === false ? tonight.at(-1) : undefined;
  const itsFolder = folders.find(({ root }) => root === stopped?.folder);
  if (stopped && itsFolder) return { ...stopped, ...open(itsFolder, snapshotOf(night, itsFolder)) };

  const wentWell = ({ id, ended }: StoredCycle): boolean => ended && !phasesOf(journal, id).some(hasFailed);
  if (night.trigger === 'idle' && tonight.some(wentWell)) return 'already_slept';
  const allowed = { depth: depthFor(budget.left(), budget.daily), budget: cycleBudget(budget.left()) };
  if (allowed.budget.tokens === 0 || allowed.budget.seconds === 0) return 'over_budget';

  // An idea's sources lie in one folder, so the folders take turns.
  const lastTurn = ({ root }: OpenFolder): number => cycles.findLastIndex(({ folder }) => folder === root);
  for (const folder of highest(folders, Infinity, (candidate) => -lastTurn(candidate))) {
    const snapshot = snapshotOf(night, folder);
    if (snapshot.pages.length < 2) continue;
    const startedMs = context.now();
    dropThoughtsBefore(journal, startedMs - DAYS_REMEMBERED * DAY_MS);
    const id = startCycle(journal, {
      ...allowed,
      folderId: folder.id,
      date,
      model: night.model.name,
      startedMs,
    });
    return { id, ...allowed, ...open(folder, snapshot) };
  }
  return 'too_few_notes';
}

const hasFailed = ({ status }: PhaseReport): boolean => status === 'failed';

async function step(night: Night, cycle: OpenCycle, phase: Phase): Promise<StepResult> {
  const { journal, now } = night.context;
  const key = { cycleId: cycle.id, phase };
  const begun = phasesOf(journal, cycle.id);
  const before = begun.find((report) => report.phase === phase);
  if (before?.status === 'done') return { status: 'skipped', reason: 'already_done' };
  // Later phases have spent what this one left, so it gets its next try in the next cycle.
  if (before && before !== begun.at(-1)) return { status: 'skipped', reason: 'passed_over' };

  const settle = (result: Parameters<typeof markPhase>[2]): void => {
    markPhase(journal, key, result);
    if (phase === 'return' && result.status !== 'stopped') endCycle(journal, cycle.id, now());
  };
  markPhase(journal, key, { status: 'running' });
  try {
    const earlier = begun.filter((report) => report !== before);
    const result = await runPhase(phase, inputFor(night, cycle, phase, earlier));
    settle(result);
    return result;
  } catch (error) {
    settle(night.signal.aborted ? { status: 'stopped' } : { status: 'failed', reason: messageOf(error) });
    throw error;
  }
}

function inputFor(night: Night, cycle: OpenCycle, phase: Phase, earlier: readonly PhaseReport[]): CycleInput {
  const { settings, now } = night.context;
  const { snapshot, gauge, budget, depth } = cycle;
  return {
    ...night,
    snapshot,
    gauge,
    now,
    notebook: openNotebook(night, cycle.folder, { cycleId: cycle.id, phase }),
    settings: settings.onset,
    pollSeconds: settings.pollSeconds,
    mood: moodOf(feelingsOf(night)),
    cycle: { budget, depth, earlier },
  };
}
