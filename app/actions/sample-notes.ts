import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listEntries, moveFile, removeFile } from '../home/files.ts';
import { packageFile } from '../home/paths.ts';
import type { Context } from './context.ts';

/** By hand, because `fs.cp` cannot see into the packaged app's archive. */
function copyTree(from: string, to: string): void {
  mkdirSync(to);
  for (const entry of listEntries(from)) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) copyTree(source, target);
    else writeFileSync(target, readFileSync(source));
  }
}

/** Gives the path of a copy of the sample notes that the user may write links in. An earlier copy is kept. */
export function addSampleNotes({ home }: Context): string {
  const folder = join(home.root, 'Sample notes');
  if (!existsSync(folder)) {
    const draft = `${folder}.draft`;
    removeFile(draft, { recursive: true });
    copyTree(packageFile('build/sample-notes'), draft);
    moveFile(draft, folder);
  }
  return folder;
}
