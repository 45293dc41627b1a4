export const modelQueries = {};
export const modelJobs = {};
export const modelShellCalls = {};
