import { z } from 'zod';
import { verdictKeyOf } from '../../actions/tidy/conflicts.ts';
import type { Statement } from '../../actions/tidy/finding.ts';
import { openItems } from '../../actions/tidy/items.ts';
import { isMemory } from '../../actions/tidy/statements.ts';
import { localDate } from '../../contract/dates.ts';
import { conflictVerdictSchema } from '../../contract/tidy.ts';
import { conflictVerdicts, saveConflictVerdict } from '../../journal/sleep/conflict-verdicts.ts';
import { ask, countReplies } from '../ask.ts';
import type { StepResult } from '../steps.ts';
import type { Night } from './night.ts';
import { writingFilter } from './writing.ts';

const MAX_ASKED = 10;

/** Asks whether each open conflict in an agent's memory is a change over time. The verdict is shown, and decides nothing. */
export async function judgeConflicts(night: Night): Promise<StepResult> {
  const { context } = night;
  const known = conflictVerdicts(context.journal);
  const isWriting = writingFilter(context);
  const items = await openItems(context, night.folders.filter(isMemory), { types: ['conflict'] }, night);
  const waiting = items
    // One with the global instructions has a single side among the notes, and only notes may be sent.
    .flatMap(({ grounds, evidence: [later, earlier] = [] }) =>
      later && earlier ? { key: verdictKeyOf(grounds), later, earlier } : [],
    )
    .filter(({ key, later, earlier }) => !known.has(key) && isWriting(later.text) && isWriting(earlier.text))
    .slice(0, MAX_ASKED);
  if (waiting.length === 0) return { status: 'skipped', reason: 'no_conflicts' };

  const replies = countReplies();
  for (const [done, { key, later, earlier }] of waiting.entries()) {
    night.report({ label: 'Weighing conflicts', done, total: waiting.length });
    const slots = {
      earlier: earlier.text,
      earlierDate: dateOf(earlier),
      later: later.text,
      laterDate: dateOf(later),
    };
    const answer = await ask(
      night,
      { prompt: 'conflict', slots, maxTokens: 24, temperature: 0 },
      z.object({ verdict: conflictVerdictSchema }),
    );
    replies.count(answer);
    if (answer.ok) saveConflictVerdict(context.journal, key, answer.value.verdict);
  }
  return { status: 'done', reason: replies.finish() };
}

function dateOf({ folder, path, line }: Statement): string {
  const writtenMs = folder.reading.writtenMsAt(path, line);
  return writtenMs === undefined ? 'undated' : localDate(writtenMs);
}
