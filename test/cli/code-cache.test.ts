import { execFileSync } from 'node:child_process';
import { globSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine, LULL } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

test('a command keeps its compiled code, and compiles it again if that is damaged', () => {
  const folder = scratchFolder();
  const env = { ...commandLine().env, NODE_COMPILE_CACHE: folder, NODE_DISABLE_COMPILE_CACHE: undefined };
  const taste = () => execFileSync(process.execPath, [LULL, 'taste'], { env, encoding: 'utf8' });
  const first = taste();
  const cache = join(folder, globSync('*/lull-*', { cwd: folder })[0]);

  utimesSync(cache, 0, 0);
  expect(taste()).toBe(first);
  expect(statSync(cache).mtimeMs).toBe(0);

  const damaged = readFileSync(cache).fill(0, 1000);
  writeFileSync(cache, damaged);
  expect(taste()).toBe(first);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});
