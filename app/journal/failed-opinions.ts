import type { Journal } from './open.ts';
import { execute, selectNumbers } from './sql.ts';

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
