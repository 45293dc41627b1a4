import type { Corpus } from '../../contract/graph.ts';
import { isLanguageKnown, recordNeedsMultilingual } from '../../journal/notes/folders.ts';
import type { Journal } from '../../journal/sql.ts';

/**
 * Records whether a folder needs the multilingual sentence model, so that it can be offered without reading a note.
 * It looks again only when the number of notes has changed by a few percent.
 */
export async function checkLanguage(journal: Journal, folderId: number, corpus: Corpus): Promise<void> {
  if (isLanguageKnown(journal, folderId, corpus.graph.notes.length)) return;
  // Its word lists are slow to load.
  const { needsMultilingual } = await import('../../model/sentences/readable.ts');
  recordNeedsMultilingual(journal, folderId, needsMultilingual(corpus));
}
