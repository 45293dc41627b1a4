import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { codeOf, LullError } from '../../contract/errors.ts';
import type { Skipped } from '../../contract/graph.ts';
import {
  BROKEN_LINK,
  decode,
  IN_THE_CLOUD,
  isPlaceholder,
  MAX_NOTE_BYTES,
  NOT_TEXT,
  TOO_LARGE,
  troubleOf,
} from '../files/note-file.ts';

/** An app's vault: the folder that is being read, or one that it lies in. */
export interface Vault {
  readonly top: string;
  /** The way from `top` down to the folder, with its final `/`. */
  readonly prefix: string;
}

/** An entry of a vault's list of excluded files. It is given a path from the vault's top. */
export type Filter = (path: string) => boolean;

const MERGE_MARKER = /^(?:<{7}|={7}|>{7})/m;

export function foldersAbove(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder))];
}

/** The nearest folder, from `root` up, that holds `marker`. */
export function findVault(root: string, marker: string): Vault | undefined {
  const top = foldersAbove(root).find((folder) => existsSync(join(folder, marker)));
  return top === undefined ? undefined : { top, prefix: prefixOf(top, root) };
}

/** The way from `top` down to a folder in it, with its final `/`. */
export function prefixOf(top: string, folder: string): string {
  return top === folder ? '' : `${relative(top, folder).replaceAll(sep, '/')}/`;
}

/** Null where there is no such file. If it cannot be read, or not without a download, a LullError gives the cause. */
export function readSmallFile(file: string): Buffer | null {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return absent(file);
    if (!stats.isFile()) throw new LullError('not an ordinary file');
    if (stats.size > MAX_NOTE_BYTES) throw new LullError(TOO_LARGE);
    // Some of Linux's file systems report no blocks for any file, so there only the bytes can tell.
    const bytes = isPlaceholder(stats) && process.platform !== 'linux' ? null : readFileSync(file);
    if (!bytes || (isPlaceholder(stats) && bytes[0] === 0)) throw new LullError(IN_THE_CLOUD);
    return bytes;
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return null;
    throw error instanceof LullError ? error : new LullError(troubleOf(error));
  }
}

/** Throws if a file that was not found is only out of reach. */
function absent(file: string): null {
  if (existsSync(join(dirname(file), `.${basename(file)}.icloud`))) throw new LullError(IN_THE_CLOUD);
  const isBroken = (path: string): boolean =>
    !!lstatSync(path, { throwIfNoEntry: false }) && !existsSync(path);
  if (isBroken(file) || isBroken(dirname(file))) throw new LullError(BROKEN_LINK);
  return null;
}

export function readText(file: string): string | null {
  const bytes = readSmallFile(file);
  const text = bytes && decode(bytes);
  if (bytes && text === null) throw new LullError(NOT_TEXT);
  return text?.replace(/^\ufeff/, '') ?? null;
}

/** A file's text, or '' if it cannot be had. */
export function peek(file: string): string {
  try {
    return readText(file) ?? '';
  } catch {
    return '';
  }
}

/**
 * Parses a settings file that may list exclusions, or gives undefined if it is missing or blank. Nothing stands in
 * for one that cannot be read. `parse` gives its cause in a LullError, which must not quote the file.
 */
export function readExclusionFile<T>(file: string, parse: (text: string) => T): T | undefined {
  try {
    const bytes = readSmallFile(file) ?? Buffer.of();
    if (!isUtf8(bytes) || bytes.includes(0)) throw new LullError(NOT_TEXT);
    const text = new TextDecoder().decode(bytes);
    if (MERGE_MARKER.test(text)) throw new LullError('it holds the markers of an unfinished merge');
    return text.trim() === '' ? undefined : parse(text);
  } catch (error) {
    if (!(error instanceof LullError)) throw error;
    throw new LullError(
      `Cannot tell which notes ${file} excludes: ${error.message}. Lull will not read this folder until it can.`,
    );
  }
}

/** Gives one of a vault's settings files, parsed, or undefined if it has none. */
export type ReadSettings = <T>(vault: Vault, path: string, parse: (text: string) => T) => T | undefined;

interface Memory {
  readonly recall: (key: string) => string | undefined;
  readonly remember: (key: string, value: string) => void;
}

/** For settings that hold no exclusions. While such a file cannot be read, its last good copy stands in. */
export function settingsReader(memory: Memory, onTrouble: (skipped: Skipped) => void): ReadSettings {
  return (vault, path, parse) => {
    const key = `settings:${path}`;
    let text: string | null;
    try {
      text = readText(join(vault.top, path));
      if (text) parse(text);
    } catch {
      text = memory.recall(key) ?? null;
      const outcome = text ? 'the last ones read still apply' : 'they do not apply';
      onTrouble({ path, reason: `these settings cannot be read, so ${outcome}`, kind: 'unavailable' });
    }
    memory.remember(key, text ?? '');
    return text ? parse(text) : undefined;
  };
}
