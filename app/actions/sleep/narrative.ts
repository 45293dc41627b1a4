import { LullError } from '../../contract/errors.ts';
import { drawPassages, dreamNarrative, strongestAnchors } from '../../cycle/narrative.ts';
import type { StepResult } from '../../cycle/steps.ts';
import { anchorsHaveServed } from '../../journal/anchors.ts';
import { hasNarrative, saveNarrative } from '../../journal/narratives.ts';
import { feelingsOf } from './light.ts';
import type { Night } from './night.ts';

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
