import type { Opinion } from '../contract/fragment.ts';
import { transact, type Journal } from './open.ts';
import { indexFragment } from './search.ts';
import { execute } from './sql.ts';

export function saveOpinion(journal: Journal, fragmentId: number, opinion: Opinion): void {
  transact(journal, () => {
    execute(journal, 'INSERT OR REPLACE INTO opinions VALUES (@fragmentId, @model, @keep, @sentence)', {
      fragmentId,
      ...opinion,
    });
    indexFragment(journal, fragmentId);
  });
}
