export const cycleQueries = {};
