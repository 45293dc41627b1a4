import type { Opinion } from '../../contract/fragment.ts';
import { indexFragment } from '../cards/search.ts';
import { execute, selectNumbers, transact, type Journal } from '../sql.ts';

export function saveOpinion(journal: Journal, fragmentId: number, opinion: Opinion): void {
  transact(journal, () => {
    execute(journal, 'INSERT OR REPLACE INTO opinions VALUES (@fragmentId, @model, @keep, @sentence)', {
      fragmentId,
      ...opinion,
    });
    indexFragment(journal, fragmentId);
  });
}

export function failedOpinionIds(journal: Journal, model: string): number[] {
  return selectNumbers(journal, 'SELECT fragment_id FROM failed_opinions WHERE model = @model', { model });
}

export function addFailedOpinion(journal: Journal, fragmentId: number, model: string): void {
  execute(
    journal,
    'INSERT OR IGNORE INTO failed_opinions SELECT id, @model FROM fragments WHERE id = @fragmentId',
    { fragmentId, model },
  );
}
