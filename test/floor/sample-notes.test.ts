import { posix } from 'node:path';
import { expect, it } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { packageFile } from '../../app/home/paths.ts';
import { readFolder } from '../../app/notes/read-folder.ts';
import { dreamAll, pairsOf } from './corpus.ts';

it('finds the bridges between the subjects of the sample notebook, in both lanes', async () => {
  const root = packageFile('build/sample-notes');
  const reading = await readFolder(
    { root, indexFolder: null, exclude: { globs: [], tags: [], never: [] } },
    unwatched,
  );
  const { resonances } = dreamAll(reading.corpus);
  reading.close();

  const nameOf = (path: string) => posix.basename(path, '.md');
  const pairs = pairsOf(resonances.map(({ from, to }) => ({ from: nameOf(from), to: nameOf(to) })));
  expect(pairs).toEqual(
    expect.arrayContaining([
      'Blameless reviews ↔ Recall',
      'Bus bunching ↔ Why we speed up',
      'Hide glue ↔ Rollbacks',
      'Off the book ↔ Write everything down',
      'Staggered breathing ↔ The on-call rota',
      'The pager ↔ The pill dispenser',
    ]),
  );
  expect(pairs.filter((pair) => pair.includes('Start here'))).toEqual([]);
  expect(resonances.filter(({ traits }) => traits.lane === 'far').length).toBeGreaterThanOrEqual(6);
});
