import { z } from 'zod';
import { windowOf } from '../../contract/dates.ts';
import { moodSchema, narrativeSchema, type Narrative } from '../../contract/sleep.ts';
import { addCitations, type Citation } from '../notes/citations.ts';
import { execute, jsonColumn, selectAll, selectNumbers, selectOne, transact, type Journal } from '../sql.ts';

const anchorRow = moodSchema.extend({
  hash: z.string(),
  writtenMs: z.number(),
  feeling: z.string(),
  intensity: z.number(),
});
export type Anchor = z.infer<typeof anchorRow>;

export function isPassageRead(journal: Journal, hash: string): boolean {
  return selectNumbers(journal, 'SELECT 1 FROM passages_read WHERE hash = @hash', { hash }).length > 0;
}

/** Notes that light sleep has been through these passages, and keeps the anchor that it found among them. */
export function saveReading(
  journal: Journal,
  passages: readonly Pick<Anchor, 'hash' | 'writtenMs'>[],
  anchor: Anchor | null,
): void {
  transact(journal, () => {
    for (const { hash, writtenMs } of passages) {
      execute(journal, 'INSERT OR IGNORE INTO passages_read VALUES (@hash, @writtenMs)', { hash, writtenMs });
    }
    if (anchor === null) return;
    execute(
      journal,
      `INSERT OR IGNORE INTO anchors
       VALUES (@hash, @writtenMs, @feeling, @intensity, @pleasure, @arousal, @dominance, NULL)`,
      anchor,
    );
  });
}

/** The anchors in a day's window that have served no other day, strongest first. */
export function anchorsOf(journal: Journal, day: string | null): Anchor[] {
  if (day === null) return [];
  return selectAll(
    journal,
    anchorRow,
    `SELECT *, written_ms AS writtenMs FROM anchors
     WHERE written_ms >= @fromMs AND written_ms < @untilMs AND coalesce(served_day, @day) = @day
     ORDER BY intensity DESC, written_ms DESC`,
    { day, ...windowOf(day) },
  );
}

/** True also after the user has deleted the narrative. */
export function anchorsHaveServed(journal: Journal, day: string): boolean {
  return selectNumbers(journal, 'SELECT 1 FROM anchors WHERE served_day = @day', { day }).length > 0;
}

export function dropAnchorsBefore(journal: Journal, timeMs: number): void {
  execute(journal, 'DELETE FROM anchors WHERE written_ms < @timeMs', { timeMs });
  execute(journal, 'DELETE FROM passages_read WHERE written_ms < @timeMs', { timeMs });
}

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
