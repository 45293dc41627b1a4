import { globSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { homeAt, prepareHome } from '../../app/home/data-folder.ts';
import { packageFile } from '../../app/home/paths.ts';
import { createLog, loggedErrors } from '../../app/runtime/log.ts';
import { knownWordsIn, OWN_PHRASES, ownFrames } from '../../app/runtime/report/known-words.ts';
import { scratchFolder } from '../support/scratch.ts';

it('lists only phrases that Lull still uses', () => {
  const source = globSync('{app,native-probes}/**/*.ts', { cwd: packageFile('') })
    .filter((file) => !file.endsWith('known-words.ts'))
    .map((file) => readFileSync(packageFile(file), 'utf8'))
    .join();
  expect(OWN_PHRASES.filter((phrase) => !source.includes(phrase))).toEqual([]);
});

it('lets nothing through for merely looking like a code', () => {
  expect(knownWordsIn('ESTATE SQLITE_DIARY DivorceError answered 1984')).toBe('(wording left out)');
  expect(knownWordsIn('The vault answered 429.')).toBe('answered 429');
});

it('gives no frame of other code, and none that the message quotes', () => {
  const frame = (name: string, file: string) => `\n    at ${name} (${pathToFileURL(file).href}:12:3)`;
  const error = new Error(`Bad note:${frame('quoted', packageFile('out/cli/note.js'))}`);
  error.stack = `Error: ${error.message}${frame('other', '/elsewhere/a.js')}${frame('async read', packageFile('out/cli/lull.js'))}`;
  expect(ownFrames(error)).toEqual(['read (lull.js:12)']);
});

it('keeps the newest errors when their file is full', () => {
  const home = homeAt(scratchFolder());
  prepareHome(home);
  const log = createLog(home);
  for (let count = 0; count < 2000; count += 1) log.error('The poll failed.');
  log.error('The window did not load.');
  const [newest, ...older] = loggedErrors(home);
  expect(newest).toMatch(/Z The window did not load$/);
  expect(older.length).toBeGreaterThan(100);
  expect(older.length).toBeLessThan(1000);
});
