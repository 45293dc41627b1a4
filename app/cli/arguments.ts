import { InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { localDateSchema } from '../contract/dates.ts';

/** `expected` completes "It must be …". */
function parsedBy<T>(schema: z.ZodType<T>, expected: string): (value: string) => T {
  return (value) => {
    const result = schema.safeParse(value);
    if (!result.success) throw new InvalidArgumentError(`It must be ${expected}.`);
    return result.data;
  };
}

const digits = z
  .string()
  .regex(/^-?\d+$/)
  .transform(Number);

export const idArgument = parsedBy(
  digits.pipe(z.int().positive()),
  'the number that `lull log` shows for a fragment',
);
export const seedArgument = parsedBy(digits.pipe(z.int()), 'a whole number');
export const dateArgument = parsedBy(localDateSchema, 'a date such as 2027-03-14');

export function countArgument(most: number): (value: string) => number {
  return parsedBy(digits.pipe(z.int().min(1).max(most)), `a whole number from 1 to ${most}`);
}
