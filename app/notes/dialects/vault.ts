import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { codeOf } from '../../contract/errors.ts';
import type { Skipped } from '../../contract/graph.ts';
import { isPlaceholder } from '../file-trouble.ts';
import { decode } from '../note-bytes.ts';
import { MAX_NOTE_BYTES } from '../note-file.ts';

/** An app's vault: the folder that is being read, or one that it lies in. */
export interface Vault {
  readonly top: string;
  /** The way from `top` down to the folder, with its final `/`. */
  readonly prefix: string;
}

export function foldersAbove(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder))];
}

/** The nearest folder, from `root` up, that holds `marker`. */
export function findVault(root: string, marker: string): Vault | undefined {
  const top = foldersAbove(root).find((folder) => existsSync(join(folder, marker)));
  if (top === undefined) return undefined;
  return { top, prefix: top === root ? '' : `${relative(top, root).replaceAll(sep, '/')}/` };
}

/** Null where there is no such file. Throws if there is one that cannot be read, or not without a download. */
function readSmallFile(file: string): string | null {
  try {
    const stats = statSync(file);
    const isRemote = process.platform !== 'linux' && isPlaceholder(stats);
    const text =
      stats.isFile() && stats.size <= MAX_NOTE_BYTES && !isRemote ? decode(readFileSync(file)) : null;
    if (text === null) throw new Error(`${file} cannot be read`);
    return text.replace(/^\ufeff/, '');
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
    throw error;
  }
}

/** A file's text, or '' if it cannot be had. */
export function peek(file: string): string {
  try {
    return readSmallFile(file) ?? '';
  } catch {
    return '';
  }
}

/** Gives one of a vault's settings files, parsed, or undefined if it has none. */
export type ReadSettings = <T>(vault: Vault, path: string, parse: (text: string) => T) => T | undefined;

interface Memory {
  readonly recall: (key: string) => string | undefined;
  readonly remember: (key: string, value: string) => void;
}

/** A settings file may hold exclusions, so while it cannot be read its last good copy stands in. */
export function settingsReader(memory?: Memory, onTrouble?: (skipped: Skipped) => void): ReadSettings {
  return (vault, path, parse) => {
    const key = `settings:${path}`;
    let text: string | null;
    try {
      text = readSmallFile(join(vault.top, path));
      if (text !== null) parse(text);
    } catch {
      text = memory?.recall(key) ?? null;
      const outcome = text ? 'the last ones read still apply' : 'what they exclude is not known';
      onTrouble?.({ path, reason: `these settings cannot be read, so ${outcome}`, kind: 'unavailable' });
    }
    memory?.remember(key, text ?? '');
    return text ? parse(text) : undefined;
  };
}
