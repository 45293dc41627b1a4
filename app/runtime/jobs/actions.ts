import { answerCard, ask } from '../../actions/answer/ask.ts';
import { sleepOn } from '../../actions/answer/questions.ts';
import { previewCheck, runCheck } from '../../actions/check/check.ts';
import type { Actions, Context } from '../../actions/context.ts';
import { dream } from '../../actions/dream/dream.ts';
import { embed } from '../../actions/dream/embed.ts';
import { checkSentenceModels, downloadSentenceModel } from '../../actions/model/sentence-model.ts';
import { checkModel, downloadModels } from '../../actions/model/use.ts';
import { exportJournal } from '../../actions/output/export.ts';
import { forget, previewForget } from '../../actions/privacy/forget.ts';
import { refresh, withFolder } from '../../actions/read/folders.ts';
import { readPages } from '../../actions/read/pages.ts';
import { surroundings } from '../../actions/read/surroundings.ts';
import { openMorning } from '../../actions/review/open-morning.ts';
import { undo } from '../../actions/review/undo.ts';
import { previewTogether, unwrittenPromotions, writeTogether } from '../../actions/review/write-together.ts';
import { previewWrite, waysToWrite, write } from '../../actions/review/write.ts';
import { applyItems, previewItems } from '../../actions/tidy/apply.ts';
import { readRepairs } from '../../actions/tidy/deep-sleep.ts';
import { showTidy } from '../../actions/tidy/items.ts';
import { LullError } from '../../contract/errors.ts';
import type { jobs } from '../../contract/ipc.ts';
import { resolveFolder } from '../../home/paths.ts';
import { placeOfNote, type NotePlace } from '../../journal/notes/notes.ts';
import { checkRuntime } from '../../model/built-in.ts';
import { findServers, USUAL_PLACES } from '../../model/server.ts';
import { noteAddress } from '../../notes/dialects/note-address.ts';
import { sleep } from '../../sleep/night/sleep.ts';
import { outlineOf } from '../report/known-words.ts';

/** Where a note is, provided that it lies in one of the folders in view. */
function locateNote({ journal, folders }: Context, noteId: number): NotePlace {
  const place = placeOfNote(journal, noteId);
  if (!place || !folders.includes(place.root))
    throw new LullError('That note is not in one of your folders.');
  if (place.state === 'gone') throw new LullError(`${place.path} has been deleted.`);
  if (place.state === 'excluded') throw new LullError(`${place.path} is excluded.`);
  return place;
}

/** These load the parsers and the floor, so the resident process leaves them to a worker. */
export const jobActions: Actions<typeof jobs> = {
  // Somebody waits for a dream that was asked for.
  dream: (context, input, work) =>
    dream(context, input, { ...work, isBackground: input.trigger !== 'asked' }),
  embed,
  refresh: (context, _, work) => refresh(context, work, () => undefined),
  openMorning,
  waysToWrite,
  ask,
  answerCard,
  sleepOn,
  previewWrite,
  write,
  unwrittenPromotions,
  previewTogether,
  writeTogether,
  surroundings,
  undo,
  async noteAddress(context, { noteId }, work) {
    // The note may have been renamed, or another given its name, since the folder was read.
    const { root, path, dialect } = await withFolder(context, locateNote(context, noteId).root, work, () =>
      locateNote(context, noteId),
    );
    return noteAddress(root, path, dialect);
  },
  readPages,
  skipped: (context, { folder }, work) => {
    const root = resolveFolder(folder);
    if (!context.folders.includes(root)) throw new LullError(`${folder} is not one of your folders.`);
    return withFolder(context, root, work, ({ corpus }) => [...corpus.graph.skipped]);
  },
  tidy: showTidy,
  repairs: readRepairs,
  applyItems,
  previewItems,
  previewCheck,
  runCheck,
  exportJournal,
  previewForget: (context, _, work) => previewForget(context, work),
  forget: (context, _, work) => forget(context, work),
  sleep,
  async downloadModels(context, _, work) {
    await downloadModels(context, work);
  },
  downloadSentenceModel,
  checkSentenceModels: (context, _, work) => checkSentenceModels(context, work),
  findServers: (_context, _input, { signal }) => findServers(USUAL_PLACES, signal),
  checkModel: (context, _, work) => checkModel(context, work),
  tryModelRuntime: () =>
    checkRuntime().then(
      (backend) => ({ backend }),
      (error: unknown) => ({ failure: outlineOf(error) }),
    ),
};
