import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../app/home/paths.ts';

test('the process that stays in the tray loads no parser, ranking index or model', () => {
  // The bundler puts each source file's path in a comment above its code.
  const sources = readFileSync(packageFile('out/desktop/main.js'), 'utf8').match(/^\/\/ \S+$/gm);
  expect(sources).toContain('// app/runtime/loop.ts');
  expect(
    sources.filter((path) => /notes\/(parse|secrets)\/|floor\/index\/|model\/(built-in|server)/.test(path)),
  ).toEqual([]);
});
