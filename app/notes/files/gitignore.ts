import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { foldersAbove, peek, prefixOf, readSmallFile } from '../dialects/vault.ts';

/** The rules in force in one folder of a repository. */
export interface Gitignore {
  /** Those of every folder from the repository's top down to this one, as if they were written at the top. */
  readonly rules: Ignore;
  /** The way from the top down to the folder, with its final `/`. */
  readonly prefix: string;
}

/** Stands for any note that might be written next. */
const ANY_NOTE = '\u0001.md';

/** As git sets it up, letter case matters only where the file system usually tells the cases apart. */
function noRules(): Ignore {
  return ignore({ ignorecase: process.platform !== 'linux', allowRelativePaths: true });
}

/** `name` is that of an entry in the folder, with a final `/` for a subfolder. */
export function isIgnored({ rules, prefix }: Gitignore, name: string): boolean {
  return rules.ignores((prefix + name).normalize());
}

/** The rules at the top of a repository. */
export function gitignoreAtTop(top: string): Gitignore {
  const rules = noRules().add(linesOf(join(gitFolderOf(top), 'info/exclude')));
  return withOwnFile({ rules, prefix: '' }, top);
}

/** The rules in a subfolder, given those of its parent. */
export function gitignoreBelow({ rules, prefix }: Gitignore, name: string, folder: string): Gitignore {
  return withOwnFile({ rules, prefix: `${prefix}${name}/` }, folder);
}

/** The rules in a chosen folder that lies in a repository. Those that would leave out all of it are dropped. */
export function gitignoreOfChosen(root: string): Gitignore | undefined {
  const folders = foldersAbove(root);
  const top = folders.find((folder) => existsSync(join(folder, '.git')));
  if (top === undefined) return undefined;
  const gitignore = folders
    .slice(0, folders.indexOf(top))
    .reduceRight(
      ({ rules }, folder) => withOwnFile({ rules, prefix: prefixOf(top, folder) }, folder),
      gitignoreAtTop(top),
    );
  // A repository may ignore all but a few files on purpose. One that holds a home's dotfiles has to.
  const isWhollyIgnored = (root !== top || root === homedir()) && isIgnored(gitignore, ANY_NOTE);
  if (!isWhollyIgnored) return gitignore;
  const own = withOwnFile({ rules: noRules(), prefix: '' }, root);
  return isIgnored(own, ANY_NOTE) ? { rules: noRules(), prefix: '' } : own;
}

/** Deeper rules come later, so they win, and may bring back a folder that an earlier rule ignores. */
function withOwnFile({ rules, prefix }: Gitignore, folder: string): Gitignore {
  const patterns = linesOf(join(folder, '.gitignore')).map((pattern) => fromTop(pattern, prefix));
  return { rules: patterns.length > 0 ? noRules().add(rules).add(patterns) : rules, prefix };
}

/** A pattern with a slash before its end is relative to its folder. Any other matches at every depth below. */
function fromTop(line: string, prefix: string): string {
  if (prefix === '') return line;
  const [sign, pattern] = line.startsWith('!') ? ['!', line.slice(1)] : ['', line];
  const folder = prefix.normalize().replace(/[\\*?[\]]/g, '\\$&');
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  return `${sign}/${folder}${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}

/** Like git, passes over a file that cannot be read, and does not mind a comment in another encoding. */
function linesOf(file: string): string[] {
  try {
    const text = new TextDecoder().decode(readSmallFile(file) ?? undefined).normalize();
    return text.split(/\r?\n/).filter((line) => !/^(?:#|!?\/?\s*$)/.test(line));
  } catch {
    return [];
  }
}

/** In a submodule or a linked worktree, `.git` is a file that names the folder. */
function gitFolderOf(top: string): string {
  const own = resolve(top, /^gitdir: (.+)/.exec(peek(join(top, '.git')))?.[1] ?? '.git');
  return resolve(own, peek(join(own, 'commondir')).trim());
}
