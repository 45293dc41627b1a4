import type { queries } from '../contract/ipc.ts';
import { promotedIds, readFragments } from '../journal/fragments.ts';
import { listMornings } from '../journal/mornings.ts';
import { listMutes, removeMute } from '../journal/mutes.ts';
import { dismissNotice } from '../journal/notices.ts';
import { listTwins } from '../journal/pairs.ts';
import { searchFragmentIds } from '../journal/search.ts';
import { resetTaste, tasteReport } from '../journal/verdicts.ts';
import { findFolders } from '../notes/find-folders.ts';
import { changeSettings, realFolder } from '../runtime/settings-file.ts';
import type { Actions } from './context.ts';
import { cycleQueryActions } from './cycle/queries.ts';
import { assertMayHoldDreamLog } from './dream-logs.ts';
import { modelQueryActions } from './model/queries.ts';
import { readMorning } from './morning.ts';
import { dismiss, later, mute, promote } from './review.ts';
import { undoAnswer } from './undo-answer.ts';

export const queryActions: Actions<typeof queries> = {
  morning: (context, { date }) => readMorning(context, date),
  calendar: ({ journal, folders }) => listMornings(journal, folders),
  fragment: ({ journal, folders }, { id }) =>
    readFragments(journal, [id]).find(({ folder }) => folders.includes(folder)) ?? null,
  search: ({ journal, folders }, { query }) =>
    readFragments(journal, searchFragmentIds(journal, folders, query)),
  promoted: ({ journal, folders }, { limit }) => {
    const ids = promotedIds(journal, folders);
    return { fragments: readFragments(journal, ids.slice(0, limit)), total: ids.length };
  },
  twins: ({ journal, folders }) => listTwins(journal, folders),
  promote,
  dismiss,
  later,
  mute,
  unmute: ({ journal }, { id }) => removeMute(journal, id),
  undoAnswer,
  mutes: ({ journal, folders }) => listMutes(journal, folders),
  taste: ({ journal }) => tasteReport(journal),
  resetTaste: ({ journal, now }) => resetTaste(journal, now()),
  settings: ({ settings }) => settings,
  changeSettings: ({ home }, changes) => {
    if (typeof changes.dreamLogFolder === 'string') assertMayHoldDreamLog(realFolder(changes.dreamLogFolder));
    return changeSettings(home.settingsFile, changes);
  },
  removeFolder: ({ home, settings }, { path }) => {
    changeSettings(home.settingsFile, {
      notes: settings.notes.filter((given) => realFolder(given) !== path),
    });
  },
  findFolders: () => findFolders(),
  dismissNotice: ({ journal }, { id }) => dismissNotice(journal, id),
  ...modelQueryActions,
  ...cycleQueryActions,
};
