import type { modelQueries } from '../contract/calls/model.ts';
import type { Actions } from './context.ts';

export const modelQueryActions: Actions<typeof modelQueries> = {};
