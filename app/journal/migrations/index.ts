import type { Database } from 'better-sqlite3';
import { cycleTables } from './001-initial/cycle.ts';
import { fragmentTables } from './001-initial/fragments.ts';
import { noteTables } from './001-initial/notes.ts';
import { reviewTables } from './001-initial/review.ts';
import { scheduleTables } from './001-initial/schedule.ts';
import { sleepTables } from './001-initial/sleep.ts';
import { upkeepTables } from './001-initial/upkeep.ts';
import { toCitations } from './002-citations.ts';
import { addFoundBy } from './003-found-by.ts';
import { dropStoredTwins } from './004-twins.ts';
import { addNeedsMultilingual } from './005-needs-multilingual.ts';
import { tidyTables } from './006-tidy.ts';
import { answerTables } from './007-answers.ts';
import { addEditBatches } from './008-edit-batches.ts';
import { addLinkedChanges } from './009-linked-changes.ts';
import { repairTable } from './010-repairs.ts';
import { addConflictVerdicts } from './011-conflict-verdicts.ts';
import { checkTables } from './012-checks.ts';
import { verdictIndex } from './013-verdict-index.ts';
import { addRepairsVersion } from './014-repairs-version.ts';

const VERSION_1 = [
  noteTables,
  fragmentTables,
  reviewTables,
  upkeepTables,
  scheduleTables,
  sleepTables,
  cycleTables,
];

/** What takes a journal from version `i` to `i + 1`. Once released, an entry never changes: add another. */
export const migrations: readonly ((journal: Database, neverFile: string) => void)[] = [
  (journal) => journal.exec(VERSION_1.join('')),
  toCitations,
  (journal) => journal.exec(addFoundBy),
  dropStoredTwins,
  (journal) => journal.exec(addNeedsMultilingual),
  (journal) => journal.exec(tidyTables),
  (journal) => journal.exec(answerTables),
  (journal) => journal.exec(addEditBatches),
  (journal) => journal.exec(addLinkedChanges),
  (journal) => journal.exec(repairTable),
  (journal) => journal.exec(addConflictVerdicts),
  (journal) => journal.exec(checkTables),
  (journal) => journal.exec(verdictIndex),
  (journal) => journal.exec(addRepairsVersion),
];
