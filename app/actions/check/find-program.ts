import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import { expandPath } from '../../home/paths.ts';

const IS_WINDOWS = process.platform === 'win32';
/** What npm, pnpm and Yarn put in a shim: the real program, by its path from the shim's folder, before `%*`. */
const SHIM_TARGET = /"%(?:~dp0|dp0%)\\([^"%]+)"\s+%\*/;

/** A command line as its words. Quotes keep spaces in one, and no other sign is special. */
export function wordsOf(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** An app that is started from the Dock or at login lacks the folders that a shell's profile adds. */
export function searchPath(): string[] {
  const usual = IS_WINDOWS ? [] : [join(homedir(), '.local', 'bin'), '/opt/homebrew/bin', '/usr/local/bin'];
  return [...(process.env.PATH ?? '').split(delimiter), ...usual].filter((folder) => isAbsolute(folder));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function find(name: string, folders: readonly string[]): string {
  const places = isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name));
  const endings = IS_WINDOWS && !/\.(?:exe|cmd|bat)$/i.test(name) ? ['.exe', '.cmd', '.bat'] : [''];
  const found = places.flatMap((place) => endings.map((ending) => place + ending)).find(isFile);
  if (found === undefined)
    throw new LullError(`Lull cannot find the program ${name}. Give its full path in the command.`);
  return found;
}

/** The file to start for a program's name, and the arguments that must come first. None of it needs a shell. */
export function findProgram(name: string): [file: string, ...first: string[]] {
  const file = find(expandPath(name), searchPath());
  if (!IS_WINDOWS || /\.exe$/i.test(file)) return [file];
  const target = SHIM_TARGET.exec(readFileSync(file, 'utf8'))?.[1];
  if (target === undefined)
    throw new LullError(
      `${file} is a batch file, which only a shell can run. Name the program that it starts.`,
    );
  const real = join(dirname(file), target);
  return /\.exe$/i.test(real) ? [real] : [find('node.exe', [dirname(file), ...searchPath()]), real];
}
