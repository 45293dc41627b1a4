import { cycleTables } from './001-initial/cycle.ts';
import { fragmentTables } from './001-initial/fragments.ts';
import { noteTables } from './001-initial/notes.ts';
import { reviewTables } from './001-initial/review.ts';
import { scheduleTables } from './001-initial/schedule.ts';
import { sleepTables } from './001-initial/sleep.ts';
import { upkeepTables } from './001-initial/upkeep.ts';

/** The SQL that takes a journal from version `i` to `i + 1`. Once released, an entry never changes: add another. */
export const migrations: readonly string[] = [
  [noteTables, fragmentTables, reviewTables, upkeepTables, scheduleTables, sleepTables, cycleTables].join(''),
];
