import type { IdeaFragment } from '../../contract/fragment.ts';
import { addCitations, type Citation } from '../notes/citations.ts';
import { execute, FRAGMENT_IN_VIEW, selectNumbers, transact, type Journal } from '../sql.ts';
import { addFragment } from './fragments.ts';
import { indexFragment } from './search.ts';
import { IS_DEFERRED } from './waiting.ts';

interface NewIdea extends Pick<
  IdeaFragment,
  'kind' | 'createdMs' | 'score' | 'text' | 'model' | 'provenance' | 'confidence' | 'marker'
> {
  readonly folderId: number;
  readonly sources: readonly Citation[];
  /** Good enough for a morning. */
  readonly offered: boolean;
  readonly question?: string | null;
}

export function saveIdea(journal: Journal, { sources, ...idea }: NewIdea): number {
  return transact(journal, () => {
    const id = addFragment(journal, idea);
    execute(
      journal,
      'INSERT INTO ideas VALUES (@id, @text, @model, @provenance, @confidence, @marker, @offered, @question)',
      {
        id,
        question: null,
        ...idea,
      },
    );
    addCitations(journal, { fragmentId: id }, sources);
    indexFragment(journal, id);
    return id;
  });
}

/**
 * Ideas that may go on the morning of `date`: those put off until then, and after them the best unseen ones, first
 * those on a question and then hypotheses.
 */
export function waitingIdeaIds(journal: Journal, folders: readonly string[], date: string): number[] {
  return selectNumbers(
    journal,
    `SELECT f.id FROM ideas JOIN visible_fragments AS f ON f.id = fragment_id
     WHERE offered AND verdict IS NULL AND retired IS NULL AND ${FRAGMENT_IN_VIEW} AND coalesce(${IS_DEFERRED}, 1)
       AND NOT EXISTS (SELECT 1 FROM citations WHERE fragment_id = f.id AND quote ->> '$.gone')
     ORDER BY ${IS_DEFERRED} IS NULL, question IS NULL, kind = 'glimpse', score DESC`,
    { folders, date },
  );
}
