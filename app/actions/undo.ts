import { LullError } from '../contract/errors.ts';
import type { Input, Output } from '../contract/ipc.ts';
import type { Work } from '../contract/work.ts';
import { transact, type Journal } from '../journal/open.ts';
import { lastStep } from '../journal/undo-steps.ts';
import { readWrite, removeWrite, setWriteState } from '../journal/writes.ts';
import { revertEdit } from '../notes/edit-note.ts';
import type { Context } from './context.ts';
import { writeDreamLogs } from './dream-logs.ts';
import { withFolder } from './folders.ts';
import { inWriteTurn, settleWrites } from './settle-writes.ts';
import { undoInJournal } from './undo-answer.ts';

function revertWrite(journal: Journal, writeId: number): string {
  const write = readWrite(journal, writeId);
  if (!write) throw new LullError('That was undone already.');
  const { path, beforeHash } = write.edit;
  setWriteState(journal, writeId, 'undoing');
  let outcome: ReturnType<typeof revertEdit>;
  try {
    outcome = revertEdit(write.root, write.edit);
  } catch (error) {
    setWriteState(journal, writeId, 'written');
    throw error;
  }
  removeWrite(journal, writeId);
  if (outcome === 'edited')
    return `What Lull wrote in ${path} has been edited or removed since, so it was left alone.`;
  return beforeHash === null ? `Removed the note ${path}.` : `Took the line out of ${path}.`;
}

export async function undo(context: Context, { id }: Input<'undo'>, work: Work): Promise<Output<'undo'>> {
  const { journal } = context;
  await settleWrites(context);
  const top = transact(journal, () => {
    const step = lastStep(journal, id ?? null);
    if (!step)
      throw new LullError(`There is nothing to undo${id === undefined ? '' : ` for fragment ${id}`}.`);
    return step.kind === 'write' ? step : undoInJournal(journal, step);
  });
  if ('message' in top) {
    await writeDreamLogs(context, work);
    return top;
  }
  const root = readWrite(journal, top.writeId)?.root;
  if (root === undefined) throw new LullError('That was undone already.');
  // Reading the folder first finds the note if it has moved.
  const message = await withFolder(context, root, work, () =>
    inWriteTurn(context, () => revertWrite(journal, top.writeId)),
  );
  return { id: top.fragmentId, message };
}
