/** These take a number as a ticket does, and are subjects. */
const NUMBERED_NAMES = 'AES|COVID|GPT|HTTP|IEEE|ISO|MPEG|RFC|RSA|SHA|UTF';
const TICKET = String.raw`(?!(?:${NUMBERED_NAMES})-)(?:[A-Z][A-Z\d]{1,9}(?:-\d{1,9}){1,3}|[A-Za-z]{2,10}-\d{3,9})`;
const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
const HASH = String.raw`(?=[a-f]{0,63}\d)[\da-f]{6,64}`;

/** The source of a pattern for the codes that have a hyphen inside, and are one word all the same. */
export const HYPHENATED_CODE = String.raw`(?:${UUID}|${TICKET})(?![A-Za-z\d])`;

const CODE = new RegExp(String.raw`^(?:${HYPHENATED_CODE}|${HASH})$`);

/** A ticket's id, a hash or the like, as it was typed. It tells what was filed together, and is no idea. */
export function isCode(name: string): boolean {
  return CODE.test(name);
}
