export const sleepTables = ``;
