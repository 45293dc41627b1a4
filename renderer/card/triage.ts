import { useMutation, useMutationState } from '@tanstack/react-query';
import type { NeverEntry } from '../../app/contract/calls/review.ts';
import type { Dismissal, NoteRef } from '../../app/contract/fragment.ts';
import type { Input, Output } from '../../app/contract/ipc.ts';
import { ask } from '../client/ask.ts';
import { readNotes } from '../client/reading.ts';
import { sayProblem } from '../kit/messages.tsx';

/** Whatever a user can do about a card, and undo. */
export type Answer =
  /** While the thought is unfinished, the setting that links every promotion waits for it. */
  | { readonly type: 'promote'; readonly remark?: string; readonly isUnfinished?: boolean }
  | { readonly type: 'dismiss'; readonly why?: Dismissal }
  | { readonly type: 'later' }
  | { readonly type: 'never'; readonly note: NoteRef; readonly scope: NeverEntry['scope'] }
  | ({ readonly type: 'write' } & Omit<Input<'write'>, 'id'>);

export interface Answered {
  readonly id: number;
  readonly answer: Answer;
}

const mutationKey = ['answer'];

/** Gives the function that saves an answer, and tells the user if that fails. */
export function useAnswer(): (answered: Answered) => void {
  return useMutation({ mutationKey, mutationFn: sendAnswer, onError: sayProblem }).mutate;
}

/** The answers that are not yet saved and read back, oldest first. */
export function usePendingAnswers(): Answered[] {
  return useMutationState({
    filters: { mutationKey, status: 'pending' },
    select: ({ state }) => state.variables as Answered,
  });
}

// Undo takes back the last thing done, so it waits for all before it and all after it wait for it.
// Nothing else waits: a verdict is saved at once, even while a note is being written.
let lastUndo: Promise<unknown> = Promise.resolve();
let everything: Promise<unknown> = Promise.resolve();

function sendAnswer(answered: Answered): Promise<unknown> {
  const sent = lastUndo.then(() => deliver(answered));
  everything = Promise.allSettled([everything, sent]);
  return sent;
}

/** Takes back the last thing done to that fragment or, without an id, to any. A verdict needs no worker. */
export function sendUndo(id?: number): Promise<Output<'undo'>> {
  const sent = everything.then(async () => (await ask('undoAnswer', { id })) ?? ask('undo', { id }));
  lastUndo = everything = Promise.allSettled([sent]);
  return sent;
}

/** What to tell the user of an answer that takes the card out of sight. */
export function acknowledge(answer: Answer): string | null {
  switch (answer.type) {
    case 'dismiss':
      return answer.why ? `Last card dismissed as ${answer.why}.` : 'Last card dismissed.';
    case 'later':
      return 'Last card put off until tomorrow.';
    case 'never':
      return `Lull will leave that ${answer.scope} out. No file was changed.`;
    default:
      return null;
  }
}

function deliver({ id, answer }: Answered): Promise<unknown> {
  switch (answer.type) {
    case 'promote':
      return answer.isUnfinished ? ask('promote', { id, remark: answer.remark }) : promote(id, answer.remark);
    case 'dismiss':
      return ask('dismiss', { id, why: answer.why });
    case 'later':
      return ask('later', { id });
    case 'never':
      return never(answer.note, answer.scope);
    case 'write':
      return ask('write', { id, plan: answer.plan, way: answer.way, title: answer.title });
  }
}

async function promote(id: number, remark: string | undefined): Promise<void> {
  const { writeNext } = await ask('promote', { id, remark });
  const [plan] = writeNext ? await ask('previewWrite', { id }) : [];
  if (plan) await ask('write', { id, plan });
}

async function never(note: NoteRef, scope: NeverEntry['scope']): Promise<void> {
  await ask('never', { noteId: note.id, scope });
  // Takes the note out of the dream-log too, which over years is too slow to wait for.
  readNotes('refresh');
}
