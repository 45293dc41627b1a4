import { z } from 'zod';
import { roleSchema } from '../../contract/fragment.ts';
import { quoteSchema, type Quote } from '../../contract/resonance.ts';
import { execute, flagColumn, jsonColumn, selectAll, type Journal } from '../sql.ts';

/** Beside the roles on a card there is `named`: a note that is only linked or mentioned, but whose exclusion counts. */
export const citedAsSchema = z.enum([...roleSchema.options, 'named']);

export interface Citation {
  readonly role: z.infer<typeof citedAsSchema>;
  readonly noteId: number;
  readonly quote?: Quote;
}

/** What cites a note: a fragment, a thought, or a day's dream. */
type Citer = { readonly fragmentId: number } | { readonly thoughtId: number } | { readonly day: string };

const NOBODY = { fragmentId: null, thoughtId: null, day: null };

/** They are read back in this order. */
export function addCitations(journal: Journal, citer: Citer, citations: readonly Citation[]): void {
  for (const { role, noteId, quote } of citations) {
    execute(
      journal,
      `INSERT INTO citations (fragment_id, thought_id, day, role, note_id, quote)
       VALUES (@fragmentId, @thoughtId, @day, @role, @noteId, @quote)`,
      { ...NOBODY, ...citer, role, noteId, quote: quote ? JSON.stringify(quote) : null },
    );
  }
}

const quoteRow = z.object({
  id: z.number(),
  fragmentId: z.number().nullable(),
  isSource: flagColumn,
  quote: jsonColumn(quoteSchema),
  firstQuote: jsonColumn(quoteSchema),
});
type StoredQuote = z.infer<typeof quoteRow>;

export function quotesFrom(journal: Journal, noteId: number): StoredQuote[] {
  return selectAll(
    journal,
    quoteRow,
    `SELECT id, fragment_id AS fragmentId, role = 'source' AS isSource, quote, coalesce(first_quote, quote) AS firstQuote
     FROM citations WHERE note_id = @noteId AND quote IS NOT NULL`,
    { noteId },
  );
}

export function setQuote(journal: Journal, { id, firstQuote }: StoredQuote, quote: Quote): void {
  execute(journal, 'UPDATE citations SET quote = @quote, first_quote = @firstQuote WHERE id = @id', {
    id,
    quote: JSON.stringify(quote),
    firstQuote: quote.text === firstQuote.text ? null : JSON.stringify(firstQuote),
  });
}

/** Has whatever holds citation `id` name another note too. */
export function citeBeside(journal: Journal, id: number, noteId: number): void {
  execute(
    journal,
    `INSERT INTO citations (fragment_id, thought_id, day, role, note_id)
     SELECT fragment_id, thought_id, day, 'named', @noteId FROM citations AS own WHERE id = @id AND NOT EXISTS (
       SELECT 1 FROM citations WHERE note_id = @noteId
         AND (fragment_id = own.fragment_id OR thought_id = own.thought_id OR day = own.day))`,
    { id, noteId },
  );
}
