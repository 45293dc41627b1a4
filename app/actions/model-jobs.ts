import type { modelJobs } from '../contract/calls/model.ts';
import type { Actions } from './context.ts';

export const modelJobActions: Actions<typeof modelJobs> = {};
