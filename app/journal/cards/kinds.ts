import { z } from 'zod';
import type { Kind } from '../../contract/fragment.ts';
import { jsonColumn } from '../sql.ts';

/** Where a kind of card keeps what is its own. Both queries take the fragment's `@id`. */
interface Storage {
  /** Gives one row, which `row` turns into the keys that only this kind has. */
  readonly details: string;
  readonly row: z.ZodType<object>;
  /** Gives, as `text`, what search should find it by beside its notes and the user's remark. */
  readonly words: string;
}

const resonance: Storage = {
  details: `SELECT lane, found_by AS foundBy, reasons ->> '$.why' AS why, reasons -> '$.evidence' AS evidence,
      (SELECT json_object('model', model, 'keep', json(iif(keep, 'true', 'false')), 'sentence', sentence)
         FROM visible_opinions WHERE fragment_id = @id) AS opinion
    FROM resonances WHERE fragment_id = @id`,
  row: z.looseObject({ evidence: jsonColumn(z.unknown()), opinion: jsonColumn(z.unknown()).nullable() }),
  words: `SELECT reasons ->> '$.why' AS text FROM resonances WHERE fragment_id = @id
    UNION SELECT sentence FROM visible_opinions WHERE fragment_id = @id`,
};

const idea: Storage = {
  details: 'SELECT text, model, provenance, confidence, marker FROM ideas WHERE fragment_id = @id',
  row: z.looseObject({}),
  words: 'SELECT text FROM ideas WHERE fragment_id = @id',
};

export const STORAGE: Readonly<Record<Kind, Storage>> = { resonance, glimpse: idea, hypothesis: idea };

export const kindColumn = z.enum(Object.keys(STORAGE) as Kind[]);
