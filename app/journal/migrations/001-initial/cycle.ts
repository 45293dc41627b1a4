export const cycleTables = ``;
