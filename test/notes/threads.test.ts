import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { unwatched, type Progress } from '../../app/contract/work.ts';
import { byPath } from '../../app/notes/files/paths.ts';
import { parseFiles, threadsFor } from '../../app/notes/index/parse-pool.ts';
import { longNotes, scratchFolder } from '../support/scratch.ts';
import { folderWith } from './support.ts';

const AWKWARD = {
  'secret.md':
    '---\naliases: [Safe]\n---\n# Safe\n\nThe password is Tr0ub4dor-3x. TODO ask @ada about [[rye]].',
  'private.md': 'Not for Lull. #private',
  'about private.md': 'See [[private]].\n\nAnd [[Safe]].',
  'opted out.md': '---\nlull: false\n---\nNor this.',
  'wide.md': Buffer.from('\ufeff# Wide\r\n\r\nSaved by Notepad, 黑麦.', 'utf16le'),
  'binary.md': Uint8Array.of(0, 255),
};

it('parses a file on another thread just as on its own', async () => {
  const root = scratchFolder(AWKWARD);
  const requests = [...readdirSync(root), 'missing.md'].map((path) => ({
    path,
    size: 1,
    knownHash: undefined,
  }));
  const settings = { root, syntax: { mentionPrefix: 'user.', marker: /^The / } };
  // So few files make one batch, all of which goes to the thread.
  const [plain, threaded] = await Promise.all(
    [0, 1].map(async (threads) =>
      (await Array.fromAsync(parseFiles(requests, settings, threads, unwatched.signal))).sort(byPath),
    ),
  );
  expect(threaded).toEqual(plain);
  expect(threaded).toHaveLength(7);
  expect(JSON.stringify(threaded)).toContain('user.ada');
  expect(JSON.stringify(threaded)).not.toContain('Tr0ub4dor');
});

it('reads a large folder as it does in small helpings, also when it is stopped on the way', async () => {
  const files = { ...AWKWARD, ...longNotes() };
  const options = { tags: ['private'] };
  const seenIn = async (folder: ReturnType<typeof folderWith>, work = unwatched) => {
    const { graph, paths, passages } = await folder.read({ ...options, work });
    return JSON.stringify([graph, paths.map(passages)], (key, value) => (key === 'writtenMs' ? 0 : value));
  };

  const [first, rest] = [Object.entries(files).slice(0, 40), Object.entries(files).slice(40)];
  const byHelpings = folderWith(Object.fromEntries(first));
  await byHelpings.read(options);
  for (const [path, text] of rest) byHelpings.write(path, text);

  const atOnce = folderWith(files);
  const stop = new AbortController();
  const report = ({ label, done }: Progress) => label === 'Reading notes' && done > 0 && stop.abort();
  await expect(seenIn(atOnce, { signal: stop.signal, report })).rejects.toMatchObject({ name: 'AbortError' });
  const expected = await seenIn(byHelpings);
  expect((await seenIn(atOnce)) === expected).toBe(true);
  expect((await seenIn(folderWith(files))) === expected).toBe(true);
});

it.each([
  ['a few notes', 200, 16, false, 0],
  ['one core', 50_000, 1, false, 0],
  ['two cores', 50_000, 2, false, 1],
  ['two cores in the background', 50_000, 2, true, 0],
  ['four cores in the background', 50_000, 4, true, 1],
  ['many cores', 50_000, 16, false, 3],
])('starts the threads that suit %s', (_, notes, cores, isBackground, threads) => {
  const requests = Array(notes).fill({ path: 'a.md', size: 1000 });
  expect(threadsFor(requests, { isBackground }, cores)).toBe(threads);
});
