import { realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import type { Dialect } from '../../contract/graph.ts';
import { loadNote, noteFile, troubleOf } from '../files/note-file.ts';
import { isNotePath } from '../files/paths.ts';
import { parseNote } from '../parse/parse-note.ts';
import { logseqConfig } from './logseq-config.ts';
import { logseqRules } from './logseq.ts';
import { LOGSEQ_CONFIG } from './vault-signs.ts';
import { findVault } from './vault.ts';

/** Where to open a note: an address for its own app, or else its file. Refuses all but a note of the folder. */
export function noteAddress(
  root: string,
  path: string,
  dialect: Dialect,
): { url: string } | { file: string } {
  const file = noteFile(root, path);
  assertNote(file, path);
  if (dialect === 'obsidian') return { url: `obsidian://open?path=${encodeURIComponent(file)}` };
  const graph = dialect === 'logseq' ? findVault(root, LOGSEQ_CONFIG) : undefined;
  if (!graph) return { file };
  const rules = logseqRules(logseqConfig(graph.top), graph);
  const { title } = rules.describe(path, parseNote(loadNote(root, path).text, rules.syntax));
  return {
    url: `logseq://graph/${encodeURIComponent(basename(graph.top))}?page=${encodeURIComponent(title)}`,
  };
}

/** The system opens what a link leads to, which must not be a program that is merely named like a note. */
function assertNote(file: string, path: string): void {
  try {
    if (statSync(file).isFile() && isNotePath(realpathSync(file))) return;
  } catch (error) {
    throw new LullError(`Cannot open ${path}: ${troubleOf(error)}.`);
  }
  throw new LullError(`${path} is not a note.`);
}
