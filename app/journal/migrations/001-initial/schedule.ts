export const scheduleTables = ``;
