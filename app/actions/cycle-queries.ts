import type { cycleQueries } from '../contract/calls/cycle.ts';
import type { Actions } from './context.ts';

export const cycleQueryActions: Actions<typeof cycleQueries> = {};
