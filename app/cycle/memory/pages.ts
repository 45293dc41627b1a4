import { DAY_MS } from '../../contract/dates.ts';
import { highest } from '../../contract/random.ts';
import type { Notebook } from '../thought.ts';
import type { Page, Snapshot } from './snapshot.ts';

/** Without a rest after its replay, the same oldest notes would lead every night. */
const REST_DAYS = 21;

/** Each note that no earlier cycle has replayed since it was written, or else within its rest; then the others. */
export function byTurn(
  { snapshot, notebook, now }: { snapshot: Snapshot; notebook: Notebook; now: () => number },
  order: 'recent' | 'fading',
): Page[] {
  const daysSinceReplay = new Map(
    notebook
      .thoughts('gist')
      .filter(({ isTonight }) => !isTonight)
      .flatMap(({ sources, createdMs }) => sources.map(({ path }) => [path, (now() - createdMs) / DAY_MS])),
  );
  const isResting = ({ path, ageDays }: Page): boolean => {
    const days = daysSinceReplay.get(path) ?? Infinity;
    return days < REST_DAYS && Math.floor(days) <= ageDays;
  };
  const pages = highest(snapshot.pages, Infinity, ({ ageDays }) => (order === 'recent' ? -ageDays : ageDays));
  return [...pages.filter((page) => !isResting(page)), ...pages.filter(isResting)];
}
