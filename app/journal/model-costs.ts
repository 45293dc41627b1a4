import { type Cost, costSchema } from '../contract/model.ts';
import type { Journal } from './open.ts';
import { execute, selectOne } from './sql.ts';

export function costOn(journal: Journal, date: string): Cost {
  const sql = 'SELECT tokens, seconds FROM model_costs WHERE date = @date';
  return selectOne(journal, costSchema, sql, { date }) ?? { tokens: 0, seconds: 0 };
}

/** A negative cost gives back what was booked and not used. */
export function addCost(journal: Journal, date: string, cost: Cost): void {
  execute(
    journal,
    `INSERT INTO model_costs VALUES (@date, @tokens, @seconds)
     ON CONFLICT DO UPDATE SET tokens = tokens + @tokens, seconds = seconds + @seconds`,
    { date, ...cost },
  );
}
