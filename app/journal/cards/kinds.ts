import { z } from 'zod';
import type { Kind } from '../../contract/fragment.ts';
import { flagColumn, jsonColumn } from '../sql.ts';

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
      (SELECT json_object('fromMs', from_ms, 'toMs', to_ms) FROM passage_times WHERE fragment_id = @id) AS times,
      (SELECT json_object('model', model, 'keep', json(iif(keep, 'true', 'false')), 'sentence', sentence)
         FROM visible_opinions WHERE fragment_id = @id) AS opinion
    FROM resonances WHERE fragment_id = @id`,
  row: z.looseObject({
    evidence: jsonColumn(z.unknown()),
    times: jsonColumn(z.unknown()).nullable(),
    opinion: jsonColumn(z.unknown()).nullable(),
  }),
  words: `SELECT reasons ->> '$.why' AS text FROM resonances WHERE fragment_id = @id
    UNION SELECT sentence FROM visible_opinions WHERE fragment_id = @id`,
};

const idea: Storage = {
  details: 'SELECT text, model, provenance, confidence, marker, question FROM ideas WHERE fragment_id = @id',
  row: z.looseObject({}),
  words: 'SELECT text FROM ideas WHERE fragment_id = @id',
};

const question: Storage = {
  details: `SELECT text, slept_on AS sleptOn,
      slept_on AND EXISTS (SELECT 1 FROM question_cards JOIN citations USING (fragment_id)
        WHERE text = card.text AND slept_on AND fragment_id < @id) AS answeredBefore,
      (SELECT json_object('id', id, 'nights', nights) FROM questions WHERE text = card.text) AS queued
    FROM question_cards AS card WHERE fragment_id = @id`,
  row: z.looseObject({
    sleptOn: flagColumn,
    answeredBefore: flagColumn,
    queued: jsonColumn(z.unknown()).nullable(),
  }),
  words: 'SELECT text FROM question_cards WHERE fragment_id = @id',
};

export const STORAGE: Readonly<Record<Kind, Storage>> = {
  resonance,
  glimpse: idea,
  hypothesis: idea,
  question,
};

export const kindColumn = z.enum(Object.keys(STORAGE) as Kind[]);
