import { sentenceModelFor } from '../../actions/model/sentence-model.ts';
import type { OpenFolder } from '../../actions/read/open-folder.ts';
import { phaseSchema, type Phase, type PhaseReport } from '../../contract/cycle.ts';
import { DAY_MS, DAYS_REMEMBERED } from '../../contract/dates.ts';
import { messageOf } from '../../contract/errors.ts';
import { endsOf, type QuotedNote } from '../../contract/fragment.ts';
import { highest } from '../../contract/random.ts';
import type { SentenceModel } from '../../contract/sentence-model.ts';
import type { SourceQuote } from '../../contract/thought.ts';
import { readResonances } from '../../journal/cards/fragments.ts';
import { waitingPairs } from '../../journal/cards/waiting.ts';
import {
  endCycle,
  listCycles,
  markPhase,
  phasesOf,
  startCycle,
  type StoredCycle,
} from '../../journal/sleep/cycles.ts';
import { dropThoughtsBefore, notesAwaitingThought } from '../../journal/sleep/thoughts.ts';
import { namesEmbeddingModel } from '../../model/names.ts';
import { planCycle, runPhase, type CycleInput } from '../cycle/run-phase.ts';
import { createComparer, type Comparer } from '../cycle/similarity.ts';
import { takeSnapshot, type Snapshot } from '../cycle/snapshot.ts';
import { moodOf } from '../light-sleep.ts';
import type { StepResult } from '../steps.ts';
import { feelingsOf } from './diary.ts';
import type { Night, SleepStep } from './night.ts';
import { openNotebook } from './notebook.ts';
import { findTheme, type Theme } from './theme.ts';
import { writingFilter } from './writing.ts';

interface OpenCycle extends Pick<StoredCycle, 'id' | 'depth' | 'budget'> {
  readonly folder: OpenFolder;
  readonly snapshot: Snapshot;
  readonly sentenceModel: SentenceModel | null;
  readonly compare: Comparer;
}

/** The five phases of one cycle. None needs another: each works with what this night and earlier ones have left. */
export function cycleSteps(): SleepStep[] {
  let cycle: OpenCycle | string | undefined;
  return phaseSchema.options.map((phase) => ({
    name: phase,
    needs: [],
    async run(night) {
      cycle ??= openCycle(night, await findTheme(night));
      return typeof cycle === 'string' ? { status: 'skipped', reason: cycle } : step(night, cycle, phase);
    },
  }));
}

/** Takes up the cycle that was stopped tonight, or begins one. Gives the reason if there is to be none. */
function openCycle(night: Night, theme: Theme | null): OpenCycle | string {
  const { context, folders, budget, date } = night;
  const { journal } = context;
  const cycles = listCycles(journal, context.folders);
  const tonight = cycles.filter((cycle) => cycle.date === date);
  const open = (folder: OpenFolder, snapshot: Snapshot): Omit<OpenCycle, 'id' | 'depth' | 'budget'> => {
    const { model } = context.settings;
    const sentenceModel =
      model && namesEmbeddingModel(model) ? null : sentenceModelFor(context, folder.corpus);
    return { folder, snapshot, sentenceModel, compare: createComparer(snapshot.vocabulary, sentenceModel) };
  };

  const stopped = tonight.at(-1)?.ended === false ? tonight.at(-1) : undefined;
  const itsFolder = folders.find(({ root }) => root === stopped?.folder);
  if (stopped && itsFolder) return { ...stopped, ...open(itsFolder, snapshotOf(night, itsFolder, theme)) };

  const wentWell = ({ id, ended }: StoredCycle): boolean => ended && !phasesOf(journal, id).some(hasFailed);
  if (night.trigger === 'idle' && tonight.some(wentWell)) return 'already_slept';
  const allowed = planCycle(budget);
  if (allowed.budget.tokens === 0 || allowed.budget.seconds === 0) return 'over_budget';

  // An idea's sources lie in one folder, so the folders take turns, unless one of them answers the user's question.
  const lastTurn = ({ root }: OpenFolder): number => cycles.findLastIndex(({ folder }) => folder === root);
  for (const folder of highest(folders, Infinity, (candidate) =>
    candidate === theme?.folder ? Number.MAX_VALUE : -lastTurn(candidate),
  )) {
    const snapshot = snapshotOf(night, folder, theme);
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
  } finally {
    // Any phase may be the night's last. The next one loads it again.
    await cycle.sentenceModel?.close();
  }
}

function inputFor(night: Night, cycle: OpenCycle, phase: Phase, earlier: readonly PhaseReport[]): CycleInput {
  const { settings, now } = night.context;
  const { snapshot, compare, budget, depth } = cycle;
  return {
    ...night,
    snapshot,
    compare,
    now,
    notebook: openNotebook(night, cycle, { cycleId: cycle.id, phase }),
    settings: settings.onset,
    pollSeconds: settings.pollSeconds,
    mood: moodOf(feelingsOf(night)),
    cycle: { budget, depth, earlier },
  };
}

const FAR_PAIRS = 20;

/** Freezes a folder, with what the floor and light sleep have found in it. */
function snapshotOf(night: Night, folder: OpenFolder, theme: Theme | null): Snapshot {
  const { context, random, date } = night;
  const { journal } = context;
  const farIds = waitingPairs(journal, [folder.root], date)
    .filter(({ traits, culled }) => traits.lane === 'far' && !culled)
    .slice(0, FAR_PAIRS)
    .map(({ id }) => id);
  const source = ({ path, title, quote }: QuotedNote): SourceQuote => ({ path, title, quote: quote.text });
  return takeSnapshot(
    folder.corpus,
    {
      farPairs: readResonances(journal, farIds)
        .map(endsOf)
        .map(([from, to]) => [source(from), source(to)]),
      felt: feelingsOf(night).map(({ passage, intensity, pleasure, arousal, dominance }) => ({
        passage,
        intensity,
        mood: { pleasure, arousal, dominance },
      })),
      theme: theme?.folder === folder ? theme : null,
      wanted: notesAwaitingThought(journal, folder.id),
      isMemory: writingFilter(context),
    },
    { random, nowMs: context.now() },
  );
}
