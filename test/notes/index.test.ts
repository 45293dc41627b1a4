import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Progress } from '../../app/contract/work.ts';
import { blank, folderWith, LOGSEQ } from './support.ts';

const MAY = new Date('2025-05-01');
const JUNE = new Date('2025-06-01');

/** Files count as settled, so that the index trusts their times. */
function anHourLater() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** Watches a read, and stops it once so many notes are done. */
function watcher(stopAt = Infinity) {
  const controller = new AbortController();
  const reports: Progress[] = [];
  const report = (progress: Progress) => {
    if (progress.label !== 'Reading notes') return;
    reports.push(progress);
    if (progress.done >= stopAt) controller.abort();
  };
  return { reports, work: { signal: controller.signal, report } };
}

it('gives the same graph and passages as a rebuild, after any edits, renames and deletions', async () => {
  const path = fc.constantFrom(
    'a.md',
    'b.md',
    'c.md',
    'x/a.md',
    'x/d.md',
    'Private/b.md',
    'Templates/c.md',
    'a 2.md',
  );
  const line = fc.constantFrom(
    '[[a]]',
    '[[b]] [[Al]]',
    '[c](../c.md)',
    '[[x/d]]',
    '#c',
    '#private',
    'alias:: Al',
    'lull:: false',
    '```',
    '# Al',
  );
  const change = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        write: path,
        text: fc.array(line, { maxLength: 4 }).map((lines) => lines.join('\n\n')),
      }),
    },
    { weight: 2, arbitrary: fc.record({ move: path, to: path }) },
    fc.record({ remove: fc.oneof(path, fc.constant('logseq')) }),
    fc.record({ write: fc.constant('logseq/config.edn'), text: fc.constant(LOGSEQ['logseq/config.edn']) }),
  );
  const step = fc.record({
    changes: fc.array(change, { maxLength: 4 }),
    globs: fc.subarray(['Private']),
    tags: fc.subarray(['private']),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 6 }), async (steps) => {
      const folder = folderWith(blank('kept.md'));
      for (const { changes, ...exclude } of steps) {
        for (const each of changes) {
          if ('write' in each) folder.write(each.write, each.text);
          else if ('move' in each && existsSync(folder.at(each.move))) folder.move(each.move, each.to);
          else if ('remove' in each && existsSync(folder.at(each.remove))) folder.remove(each.remove);
        }
        const [updated, rebuilt] = await Promise.all(
          [false, true].map(async (inMemory) => {
            const { graph, paths, passages, close } = await folder.read({ ...exclude, inMemory });
            const seen = JSON.stringify([graph, paths.map(passages)], (key, value) =>
              key === 'writtenMs' ? 0 : value,
            );
            close();
            return JSON.parse(seen);
          }),
        );
        expect(updated).toEqual(rebuilt);
      }
    }),
    { seed: 3, numRuns: 40 },
  );
});

it('reads only the files that changed, even by an edit that keeps size and time', async () => {
  anHourLater();
  const folder = folderWith(blank('b.md', 'c.md'));
  folder.write('a.md', '[[b]]', MAY);
  await folder.read();
  const [idle, busy] = [watcher(), watcher()];
  await folder.read({ work: idle.work });
  folder.write('a.md', '[[c]]', MAY);
  expect((await folder.read({ work: busy.work })).links).toEqual(['a.md > c.md']);
  expect(idle.reports).toEqual([]);
  expect(busy.reports.at(-1)).toMatchObject({ done: 1, total: 1 });
});

it('resumes a first read that was stopped, and takes none of it for new writing', async () => {
  anHourLater();
  // Every note takes a second, so that each is a slice of its own.
  let nowMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 1000));
  onTestFinished(() => clock.mockRestore());
  const folder = folderWith(blank('a.md', 'b.md', 'c.md', 'd.md', 'e.md'));
  await expect(folder.read({ work: watcher(2).work })).rejects.toMatchObject({ name: 'AbortError' });
  const { work, reports } = watcher();
  const { paths, passages } = await folder.read({ work });
  expect(reports.map(({ done, total }) => `${done}/${total}`)).toEqual(['0/3', '1/3', '2/3', '3/3']);
  expect(paths.flatMap(passages).map(({ writtenMs }) => writtenMs)).toEqual(Array(5).fill(null));
});

it('can be read twice at once', async () => {
  const folder = folderWith({ 'a.md': '[[b]]', 'b.md': '[[a]]' });
  const [one, two] = await Promise.all([folder.read(), folder.read()]);
  expect([one.links, two.links].map(({ length }) => length)).toEqual([2, 2]);
  expect(one.passages('a.md')).toEqual(two.passages('a.md'));
});

it.each([
  ['junk', (bytes: Buffer) => bytes.fill('junk')],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, 5000)],
  ['overwritten after its first page', (bytes: Buffer) => bytes.fill(7, bytes.readUInt16BE(16))],
  [
    'damaged only in a note’s text',
    (bytes: Buffer) => bytes.fill('"', bytes.indexOf('Curlews'), bytes.indexOf('Curlews') + 1),
  ],
])('does without an index that is %s', async (_, damage) => {
  const folder = folderWith({ 'a.md': 'Curlews, see [[b]]', 'b.md': '' });
  (await folder.read()).close();
  const file = join(folder.indexFolder, readdirSync(folder.indexFolder)[0]);
  writeFileSync(file, damage(readFileSync(file)));
  for (let times = 0; times < 2; times++) {
    const { links, passages, close } = await folder.read();
    expect([links, passages('a.md')]).toMatchObject([
      ['a.md > b.md'],
      [{ text: 'Curlews, see b', writtenMs: null }],
    ]);
    close();
  }
  expect(readFileSync(file).includes('Curlews')).toBe(true);
});

describe('when words were written', () => {
  async function written() {
    const folder = folderWith(blank('other.md'));
    folder.write('a.md', 'Old words.\n\nMore of them.', MAY);
    await folder.read();
    const times = async (path: string, options = {}) => {
      const { note, passages } = await folder.read(options);
      return [note(path).writtenMs, ...passages(path).map(({ writtenMs }) => writtenMs)];
    };
    return { ...folder, times };
  }

  it('is known only for words that came after the first read', async () => {
    const folder = await written();
    expect(await folder.times('a.md')).toEqual([+MAY, null, null]);
    folder.write('a.md', 'New words.\n\nOld words.\n\nMore of these.', JUNE);
    folder.write('b.md', 'A new note.', JUNE);
    expect(await folder.times('a.md')).toEqual([+JUNE, +JUNE, null, +JUNE]);
    expect(await folder.times('b.md')).toEqual([+JUNE, +JUNE]);
    expect(await folder.times('b.md', { inMemory: true })).toEqual([+JUNE, null]);
  });

  it('does not move with a touch, other line ends or a rename', async () => {
    const folder = await written();
    utimesSync(folder.at('a.md'), JUNE, JUNE);
    expect(await folder.times('a.md')).toEqual([+MAY, null, null]);
    folder.write('a.md', '---\nupdated: today\n---\nOld words.\r\n\r\nMore of them.\r\n');
    expect(await folder.times('a.md')).toEqual([+MAY, null, null]);
    folder.move('a.md', 'x/b.md');
    expect(await folder.times('x/b.md')).toEqual([+MAY, null, null]);
  });

  it('goes with a paragraph into another note', async () => {
    const folder = await written();
    folder.write('a.md', 'Old words.', JUNE);
    folder.write('z.md', 'More of them.\n\nAnd new.', JUNE);
    expect(await folder.times('z.md')).toEqual([+JUNE, null, +JUNE]);
  });

  it('does not move when an exclusion is lifted', async () => {
    const folder = await written();
    await folder.read({ globs: ['a'] });
    expect(await folder.times('a.md')).toEqual([+MAY, null, null]);
    folder.write('a.md', '---\nlull: false\n---\nOld words.\n\nMore of them.');
    await folder.read();
    folder.write('a.md', 'Old words.\n\nMore of them.');
    expect(await folder.times('a.md')).toEqual([+MAY, null, null]);
  });
});
