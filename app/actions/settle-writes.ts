import { existsSync } from 'node:fs';
import { MINUTE_MS } from '../contract/dates.ts';
import { transact, type Journal } from '../journal/open.ts';
import { pushStep } from '../journal/undo-steps.ts';
import { removeWrite, setWriteState, unsettledWrites, type Write } from '../journal/writes.ts';
import { isApplied } from '../notes/edit-note.ts';
import type { Context } from './context.ts';
import { takeTurn } from './take-turn.ts';

const WRITE_LEASE = { name: 'note-edit', durationMs: MINUTE_MS };

export function confirmWrite(
  journal: Journal,
  { id, fragmentId, state }: Omit<Write, 'root' | 'edit'>,
): void {
  transact(journal, () => {
    setWriteState(journal, id, 'written');
    if (state === 'writing') pushStep(journal, { kind: 'write', fragmentId, writeId: id });
  });
}

/**
 * Runs an edit of a note, one process at a time. Whatever is unsettled when its turn comes was left by a crash,
 * and the file says how far that got.
 */
export function inWriteTurn<T>(context: Context, edit: () => T): Promise<T> {
  const { journal } = context;
  return takeTurn(context, WRITE_LEASE, () => {
    for (const write of unsettledWrites(journal).filter(({ root }) => existsSync(root))) {
      if (isApplied(write.root, write.edit)) confirmWrite(journal, write);
      else removeWrite(journal, write.id);
    }
    return edit();
  });
}

export async function settleWrites(context: Context): Promise<void> {
  if (unsettledWrites(context.journal).length > 0) await inWriteTurn(context, () => undefined);
}
