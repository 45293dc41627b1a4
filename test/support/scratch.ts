import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { packageFile } from '../../app/home/paths.ts';

/** A new folder with these files in it, which is removed when the test ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'lull-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Makes a file look as if it was saved at that time. A real file's time has a fraction of a millisecond. */
export function backdate(file: string, atMs: number) {
  utimesSync(file, (atMs + 0.437) / 1000, (atMs + 0.437) / 1000);
}

export function sampleNotes() {
  const root = scratchFolder();
  cpSync(packageFile('build/sample-notes'), root, { recursive: true });
  return root;
}

/** Every file below a folder, by its relative path, with one character for each byte. */
export function contentsOf(root: string) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [relative(root, file).replaceAll('\\', '/'), readFileSync(file, 'latin1')]),
  );
}

/** Seventy linked notes of 50 KB, which is enough for a first read to start another thread. */
export function longNotes(): Record<string, string> {
  const paragraph = 'Rye wants a wetter dough than wheat does, and a longer rest. '.repeat(80);
  return Object.fromEntries(
    Array.from({ length: 70 }, (_, at) => [
      `long/${at}.md`,
      `[[${at + 1}]]\n\n${`${paragraph}\n\n`.repeat(10)}`,
    ]),
  );
}
