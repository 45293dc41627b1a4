import { outcomeOf } from '../../app/contract/fragment-wording.ts';
import { joinedNotes, type Fragment, type Morning } from '../../app/contract/fragment.ts';
import type { Answered } from '../card/triage.ts';

/** The morning as it will be once an answer has reached the journal, so that a key acts at once. */
export function withAnswer(morning: Morning, { id, answer }: Answered): Morning {
  const change = (changes: Partial<Pick<Fragment, 'verdict' | 'dismissedAs' | 'remark'>>): Morning => ({
    ...morning,
    fragments: morning.fragments.map((each) => (each.id === id ? { ...each, ...changes } : each)),
  });
  switch (answer.type) {
    case 'promote':
      return change({ verdict: 'promoted', remark: answer.remark ?? null });
    case 'dismiss':
      return change({ verdict: 'dismissed', dismissedAs: answer.why ?? null });
    case 'later':
      return { ...morning, laterIds: [...morning.laterIds, id] };
    case 'never': {
      const isKept = (each: Fragment): boolean =>
        joinedNotes(each).every((note) => note.id !== answer.note.id);
      return { ...morning, fragments: morning.fragments.filter(isKept) };
    }
    case 'write':
      return morning;
  }
}

export function isWaiting(morning: Morning, fragment: Fragment): boolean {
  return outcomeOf(fragment) === null && !morning.laterIds.includes(fragment.id);
}
