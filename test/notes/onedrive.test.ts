import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { isMemoryTop } from '../../app/notes/dialects/vault-signs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { pathsIn } from './support.ts';

// As on Windows, where all that OneDrive holds is a reparse point, and `readdir` calls each of those a link.
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const asLink = ({ name }) => ({
    name,
    isSymbolicLink: () => true,
    isFile: () => false,
    isDirectory: () => false,
  });
  const readdirSync = (folder, options) =>
    options?.withFileTypes ? fs.readdirSync(folder, options).map(asLink) : fs.readdirSync(folder, options);
  return { ...fs, readdirSync };
});

test('a vault in OneDrive is read whole, and a real link in it only once', async () => {
  const root = scratchFolder({ 'Bread.md': 'Dough.', 'Garden/Beds/Beans.md': 'Poles.' });
  symlinkSync(join(root, 'Garden'), join(root, 'Again'), 'junction');
  expect(readdirSync(root, { withFileTypes: true }).every((entry) => entry.isSymbolicLink())).toBe(true);
  expect(await pathsIn(root)).toEqual(['Bread.md', 'Garden/Beds/Beans.md']);
});

test('an agent’s memory in OneDrive is recognised', () => {
  expect(isMemoryTop(scratchFolder({ 'MEMORY.md': 'Index.', 'memory/2027-01-01.md': 'A log.' }))).toBe(true);
});
