import { DAYS_REMEMBERED, shiftDay, windowOf } from '../../cycle/days.ts';
import { type Felt, findFeeling, planReading } from '../../cycle/light-sleep.ts';
import type { StepResult } from '../../cycle/steps.ts';
import { startTally } from '../../cycle/tally.ts';
import {
  type Anchor,
  anchorsOf,
  dropAnchorsBefore,
  isPassageRead,
  saveReading,
} from '../../journal/anchors.ts';
import type { Night } from './night.ts';
import type { Written } from './writing.ts';

export async function lightSleep(night: Night): Promise<StepResult> {
  const { journal } = night.context;
  const { passages, problems } = night.writing;
  dropAnchorsBefore(journal, windowOf(shiftDay(night.date, -DAYS_REMEMBERED - 1)).fromMs);
  const batches = planReading(
    passages,
    ({ hash }) => isPassageRead(journal, hash),
    night.budget.daily.tokens,
  );
  if (batches.length === 0) {
    return {
      status: 'skipped',
      reason: problems[0] ?? (passages.length === 0 ? 'nothing_written' : 'already_read'),
    };
  }
  const tally = startTally();
  const unanswered: Written[] = [];
  for (const [done, batch] of batches.entries()) {
    night.report({ label: "Reading the day's writing", done, total: batches.length });
    const answer = await findFeeling(night, batch);
    tally.count(answer);
    if (answer.ok) saveReading(journal, batch, answer.value && anchorFrom(answer.value));
    else unanswered.push(...batch);
  }
  const reason = tally.finish();
  // The model works, so it would stumble over the same passages again.
  saveReading(journal, unanswered, null);
  return { status: 'done', reason: problems[0] ?? reason };
}

function anchorFrom({ passage: { hash, writtenMs }, ...felt }: Felt<Written>): Anchor {
  return { hash, writtenMs, ...felt };
}

/** The day's anchors with their passages, strongest first. One whose passage is gone or left out is not among them. */
export function feelingsOf({ context, day, writing }: Night): (Anchor & { readonly passage: string })[] {
  const texts = new Map(writing.passages.map(({ hash, text }) => [hash, text]));
  return anchorsOf(context.journal, day).flatMap((anchor) => {
    const passage = texts.get(anchor.hash);
    return passage === undefined ? [] : { ...anchor, passage };
  });
}
