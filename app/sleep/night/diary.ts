import { DAYS_REMEMBERED, shiftDay, windowOf } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import {
  anchorsHaveServed,
  anchorsOf,
  dropAnchorsBefore,
  hasNarrative,
  isPassageRead,
  saveNarrative,
  saveReading,
  type Anchor,
} from '../../journal/sleep/diary.ts';
import { countReplies } from '../ask.ts';
import { findFeeling, planReading, type FoundFeeling } from '../light-sleep.ts';
import { drawPassages, dreamNarrative, strongestAnchors } from '../narrative.ts';
import type { StepResult } from '../steps.ts';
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
  const replies = countReplies();
  const unanswered: Written[] = [];
  for (const [done, batch] of batches.entries()) {
    night.report({ label: "Reading the day's writing", done, total: batches.length });
    const answer = await findFeeling(night, batch);
    replies.count(answer);
    if (answer.ok) saveReading(journal, batch, answer.value && anchorFrom(answer.value));
    else unanswered.push(...batch);
  }
  const reason = replies.finish();
  // The model works, so it would stumble over the same passages again.
  saveReading(journal, unanswered, null);
  return { status: 'done', reason: problems[0] ?? reason };
}

function anchorFrom({ passage: { hash, writtenMs }, ...felt }: FoundFeeling<Written>): Anchor {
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

/** Dreaming is done at a high temperature, so a second try is a real second chance. */
const TRIES = 2;

export async function narrate(night: Night): Promise<StepResult> {
  const { context, day, writing, random } = night;
  const { journal } = context;
  if (day === null) return { status: 'skipped', reason: 'no_strong_emotion' };
  // A dream that the user has deleted comes back only when asked for.
  if (hasNarrative(journal, day) || (night.trigger === 'idle' && anchorsHaveServed(journal, day))) {
    return { status: 'skipped', reason: 'already_dreamed' };
  }
  const anchors = strongestAnchors(feelingsOf(night));
  if (anchors.length === 0) return { status: 'skipped', reason: 'no_strong_emotion' };

  const anchorHashes = anchors.map(({ hash }) => hash);
  const others = writing.passages.filter(({ hash }) => !anchorHashes.includes(hash));
  for (let done = 0; ; done++) {
    night.report({ label: 'Dreaming', done, total: TRIES });
    const passages = drawPassages(others, random);
    const texts = passages.map(({ text }) => text);
    const answer = await dreamNarrative(night, anchors, texts, Math.floor(random() * 2 ** 31));
    if (!answer.ok && done + 1 < TRIES) continue;
    if (!answer.ok) throw new LullError(answer.problem);
    const { value: text, tokens, seconds } = answer;
    const feelings = [...new Set(anchors.map(({ feeling }) => feeling))];
    const given = writing.passages.filter(
      (passage) => anchorHashes.includes(passage.hash) || passages.includes(passage),
    );
    saveNarrative(
      journal,
      { day, text, feelings, model: night.model.name, createdMs: context.now(), tokens, seconds },
      { anchorHashes, citations: given.flatMap((passage) => passage.cite(passage.text)) },
    );
    return { status: 'done' };
  }
}
