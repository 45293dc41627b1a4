import { z } from 'zod';
import { type Narrative, narrativeSchema } from '../contract/sleep.ts';
import { addCitations, type Citation } from './citations.ts';
import { transact, type Journal } from './open.ts';
import { execute, jsonColumn, selectAll, selectNumbers, selectOne } from './sql.ts';

const narrativeRow = narrativeSchema.extend({ feelings: jsonColumn(narrativeSchema.shape.feelings) });

const VISIBLE = 'SELECT *, created_ms AS createdMs FROM visible_narratives';

export function saveNarrative(
  journal: Journal,
  narrative: Narrative,
  sources: { readonly anchorHashes: readonly string[]; readonly citations: readonly Citation[] },
): void {
  const { day } = narrative;
  transact(journal, () => {
    execute(
      journal,
      'INSERT INTO narratives VALUES (@day, @text, @feelings, @model, @createdMs, @tokens, @seconds)',
      narrative,
    );
    addCitations(journal, { day }, sources.citations);
    execute(
      journal,
      'UPDATE anchors SET served_day = @day WHERE hash IN (SELECT value FROM json_each(@hashes))',
      {
        day,
        hashes: sources.anchorHashes,
      },
    );
  });
}

/** True also while the narrative is hidden with one of its notes. */
export function hasNarrative(journal: Journal, day: string): boolean {
  return selectNumbers(journal, 'SELECT 1 FROM narratives WHERE day = @day', { day }).length > 0;
}

export function narrativeOf(journal: Journal, day: string): Narrative | null {
  return selectOne(journal, narrativeRow, `${VISIBLE} WHERE day = @day`, { day });
}

/** Newest first. */
export function allNarratives(journal: Journal): Narrative[] {
  return selectAll(journal, narrativeRow, `${VISIBLE} ORDER BY day DESC`);
}

/** Hidden ones too: these serve only to keep a dream that was copied into a note out of prompts. */
export function narrativeTexts(journal: Journal): string[] {
  return selectAll(journal, z.object({ text: z.string() }), 'SELECT text FROM narratives').map(
    ({ text }) => text,
  );
}

export function deleteNarrative(journal: Journal, day: string): void {
  execute(journal, 'DELETE FROM narratives WHERE day = @day', { day });
}
