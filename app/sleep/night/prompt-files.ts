import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import { packageFile } from '../../home/paths.ts';
import type { Prompts } from '../ask.ts';

const SHIPPED = packageFile(import.meta.filename.endsWith('.ts') ? 'app/sleep/prompts' : 'out/prompts');

const read = (file: string): string => new TextDecoder().decode(readFileSync(file));

/** Lull's prompts, except where `ownFolder` has a file of the same name. */
export function loadPrompts(ownFolder: string | null): Prompts {
  return (name) => {
    const own = ownFolder && join(ownFolder, `${name}.md`);
    return read(own && existsSync(own) ? own : join(SHIPPED, `${name}.md`));
  };
}

function promptNames(): string[] {
  return readdirSync(SHIPPED).map((file) => basename(file, '.md'));
}

/** Gives the user's own file for a prompt, which starts as a copy of Lull's. */
export function ownPromptFile(ownFolder: string, name: string): string {
  if (!promptNames().includes(name)) {
    throw new LullError(`There is no prompt "${name}". There are: ${promptNames().join(', ')}.`);
  }
  const file = join(ownFolder, `${name}.md`);
  mkdirSync(ownFolder, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, loadPrompts(null)(name));
  return file;
}
