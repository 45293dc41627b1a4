import { LullError } from '../contract/errors.ts';
import type { jobs } from '../contract/ipc.ts';
import { noteAddress } from '../notes/note-address.ts';
import { noteFile } from '../notes/note-file.ts';
import { realFolder } from '../runtime/settings-file.ts';
import type { Actions } from './context.ts';
import { dream } from './dream.ts';
import { exportJournal } from './export.ts';
import { withFolder } from './folders.ts';
import { forget, previewForget } from './forget.ts';
import { locateNote } from './locate-note.ts';
import { modelJobActions } from './model/jobs.ts';
import { openMorning } from './open-morning.ts';
import { refresh } from './refresh.ts';
import { undo } from './undo.ts';
import { previewWrite, write } from './write.ts';

/** These load the parsers and the floor, so the resident process leaves them to a worker. */
export const jobActions: Actions<typeof jobs> = {
  dream,
  refresh: (context, _, work) => refresh(context, work, () => undefined),
  openMorning,
  previewWrite,
  write,
  undo,
  async noteAddress(context, { noteId }, work) {
    // The note may have been renamed, or another given its name, since the folder was read.
    const { root, path, dialect } = await withFolder(context, locateNote(context, noteId).root, work, () =>
      locateNote(context, noteId),
    );
    const address = noteAddress(root, path, dialect);
    return { file: noteFile(root, path), url: 'url' in address ? address.url : null };
  },
  skipped: (context, { folder }, work) => {
    const root = realFolder(folder);
    if (!context.folders.includes(root)) throw new LullError(`${folder} is not one of your folders.`);
    return withFolder(context, root, work, ({ corpus }) => [...corpus.graph.skipped]);
  },
  exportJournal,
  previewForget: (context, _, work) => previewForget(context, work),
  forget: (context, _, work) => forget(context, work),
  ...modelJobActions,
};
