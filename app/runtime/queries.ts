import { closeQuestion } from '../actions/answer/close-question.ts';
import { includeProject, joinFolder, listProjects, removeFolder } from '../actions/choose-folders.ts';
import type { Actions } from '../actions/context.ts';
import { modelStatus, setConsent } from '../actions/model/status.ts';
import { assertMayHoldDreamLog } from '../actions/output/dream-log.ts';
import { liftNever, listNever, never } from '../actions/privacy/never.ts';
import { readMorning } from '../actions/review/morning.ts';
import { recall } from '../actions/review/recall.ts';
import { dismiss, later, promote, undoAnswer } from '../actions/review/verdicts.ts';
import type { queries } from '../contract/ipc.ts';
import { resolveFolder } from '../home/paths.ts';
import { changeSettings } from '../home/settings-file.ts';
import { listQuestions } from '../journal/answers/questions.ts';
import { checkOf } from '../journal/cards/checks.ts';
import { promotedIds, readFragments } from '../journal/cards/fragments.ts';
import { searchFragmentIds } from '../journal/cards/search.ts';
import { addDismissal } from '../journal/review/dismissals.ts';
import { setRepairLater } from '../journal/review/repairs.ts';
import { listMornings } from '../journal/review/mornings.ts';
import { resetTaste, tasteReport } from '../journal/review/verdicts.ts';
import { dismissNotice } from '../journal/upkeep/status.ts';
import { findFolders } from '../notes/find-folders.ts';
import { sleepQueryActions } from '../sleep/night/queries.ts';

export const queryActions: Actions<typeof queries> = {
  morning: (context, { date }) => readMorning(context, date),
  calendar: ({ journal, folders }) => listMornings(journal, folders),
  fragment: ({ journal, folders }, { id }) =>
    readFragments(journal, [id]).find((card) =>
      [card, ...card.notes].every(({ folder }) => folders.includes(folder)),
    ) ?? null,
  search: ({ journal, folders }, { query }) =>
    readFragments(journal, searchFragmentIds(journal, folders, query)),
  promoted: ({ journal, folders }, { limit }) => {
    const ids = promotedIds(journal, folders);
    return { fragments: readFragments(journal, ids.slice(0, limit)), total: ids.length };
  },
  recall,
  promote,
  dismiss,
  putOffItem: ({ journal }, { id, isLater }) => setRepairLater(journal, id, isLater),
  dismissItem: ({ journal }, { id, key }) => addDismissal(journal, id, key),
  later,
  never,
  liftNever,
  neverList: listNever,
  undoAnswer,
  taste: ({ journal }) => tasteReport(journal),
  resetTaste: ({ journal, now }) => resetTaste(journal, now()),
  settings: ({ settings }) => settings,
  changeSettings: ({ home }, changes) => {
    if (typeof changes.dreamLogFolder === 'string')
      assertMayHoldDreamLog(resolveFolder(changes.dreamLogFolder));
    return changeSettings(home.settingsFile, changes);
  },
  removeFolder,
  projects: listProjects,
  includeProject,
  itemCheck: ({ journal }, { id }) => checkOf(journal, id) ?? null,
  joinedFolders: ({ settings }) => settings.joinFolders.map(resolveFolder),
  joinFolder,
  findFolders: () => findFolders(),
  dismissNotice: ({ journal }, { id }) => dismissNotice(journal, id),
  questions: ({ journal }) => listQuestions(journal),
  closeQuestion,
  modelStatus,
  setConsent,
  ...sleepQueryActions,
};
