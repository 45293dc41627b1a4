import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, LullError } from '../../contract/errors.ts';
import type { NoteEdit } from '../../contract/note-edit.ts';
import { moveFile, removeFile, replaceFile } from '../../home/files.ts';
import { decode, digest, encode, encodingOf, IN_USE, loadNote, noteFile } from '../files/note-file.ts';
import { folderOf, isInArchive } from '../files/paths.ts';
import { withoutAddition } from './added-lines.ts';
import { reversalsIn, withReplacements } from './splices.ts';

/**
 * Makes an edit, unless the note has changed since its preview. A link is appended in one write, which is all
 * or nothing if Lull is killed, and keeps the file itself: its creation date, attributes and hard links.
 * Where text has to move, `keepCopy` is first given the note's bytes, for `mendRewrite` after a crash.
 */
export function applyEdit(root: string, edit: NoteEdit, keepCopy: (bytes: Buffer) => void): void {
  const file = noteFile(root, edit.path);
  if (edit.beforeHash === null) return create(root, file, edit);
  const { bytes } = loadNote(root, edit.path);
  if (digest(bytes) !== edit.beforeHash) {
    throw new LullError(
      `${edit.path} has changed since the preview, so nothing was written. Preview it again.`,
    );
  }
  if (edit.archivedAs !== undefined) return archive(root, edit, edit.archivedAs);
  if (edit.splices) {
    keepCopy(bytes);
    return rewrite(file, edit.path, bytes, splicedBytes(bytes, edit));
  }
  writing(edit.path, () => {
    assertWritable(file, edit.path);
    try {
      appendFileSync(file, encode(edit.addition, encodingOf(bytes)), { flush: true });
    } catch (error) {
      // A full disk may have taken part of the line.
      if (statSync(file).size > bytes.length) truncateSync(file, bytes.length);
      throw error;
    }
  });
}

/** How much of an edit is there as it was written. Only splices can be there in part. */
export function presenceOf(root: string, edit: NoteEdit): 'all' | 'some' | 'none' {
  const isThere = existsSync(noteFile(root, edit.path));
  if (edit.archivedAs !== undefined)
    return !isThere && existsSync(noteFile(root, edit.archivedAs)) ? 'all' : 'none';
  if (!isThere) return 'none';
  const { bytes, text } = loadNote(root, edit.path);
  if (edit.beforeHash === null)
    return digest(text) === (edit.landmarks[0] ?? digest(edit.addition)) ? 'all' : 'none';
  if (digest(bytes) === edit.beforeHash) return 'none';
  if (!edit.splices) return withoutAddition(text, edit) === null ? 'none' : 'all';
  const found = reversalsIn(text, edit.splices).length;
  if (found === 0) return 'none';
  return found === edit.splices.length ? 'all' : 'some';
}

export function isApplied(root: string, edit: NoteEdit): boolean {
  return presenceOf(root, edit) === 'all';
}

/** Takes an edit back, but for whatever the user has since changed or removed. `keepCopy` is as in `applyEdit`. */
export function revertEdit(
  root: string,
  edit: NoteEdit,
  keepCopy: (bytes: Buffer) => void,
): 'reverted' | 'edited' {
  const file = noteFile(root, edit.path);
  assertPresent(root);
  if (presenceOf(root, edit) === 'none') return 'edited';
  if (edit.beforeHash === null || edit.archivedAs !== undefined) {
    writing(edit.path, () => {
      if (edit.archivedAs === undefined) removeFile(file);
      else move(noteFile(root, edit.archivedAs), file);
      pruneArchive(root, edit.archivedAs ?? edit.path);
    });
    return 'reverted';
  }
  const { bytes } = loadNote(root, edit.path);
  const after = revertedBytes(bytes, edit);
  if (!after.equals(bytes.subarray(0, after.length))) keepCopy(bytes);
  rewrite(file, edit.path, bytes, after);
  return 'reverted';
}

/**
 * Leaves a note without the edit if making or reverting that was cut short, given the bytes from before. A note that
 * was edited since is left alone.
 */
export function mendRewrite(root: string, edit: NoteEdit, before: Buffer): void {
  const file = noteFile(root, edit.path);
  if (!existsSync(file)) return;
  const wasApplying = digest(before) === edit.beforeHash;
  const after = (wasApplying ? splicedBytes : revertedBytes)(before, edit);
  const [found, padded] = [readFileSync(file), paddedTo(before, after)];
  if (found.equals(before) || found.equals(after) || found.length < before.length) return;
  // After a power cut, a file may have its new length and zeros for the new bytes.
  const isHalfWritten =
    found.length <= padded.length &&
    found.every((byte, at) => byte === (before[at] ?? 0) || byte === padded[at]);
  if (isHalfWritten) writing(edit.path, () => writeInPlace(file, found, wasApplying ? before : after));
}

function splicedBytes(bytes: Buffer, { splices = [] }: NoteEdit): Buffer {
  return encode(withReplacements(decode(bytes) ?? '', splices), encodingOf(bytes));
}

function revertedBytes(bytes: Buffer, edit: NoteEdit): Buffer {
  const text = decode(bytes) ?? '';
  const reverted = edit.splices
    ? withReplacements(text, reversalsIn(text, edit.splices))
    : withoutAddition(text, edit);
  return encode(reverted ?? text, encodingOf(bytes));
}

function rewrite(file: string, path: string, before: Buffer, after: Buffer): void {
  writing(path, () => {
    assertWritable(file, path);
    if (!readFileSync(file).equals(before))
      throw new LullError(`${path} is being saved just now. Try again.`);
    writeInPlace(file, before, after);
  });
}

/** Writes into the file itself, which so keeps its creation date, its attributes and its hard links. */
function writeInPlace(file: string, before: Buffer, after: Buffer): void {
  const descriptor = openSync(file, 'r+');
  try {
    if (!after.equals(before.subarray(0, after.length))) {
      writeFileSync(descriptor, paddedTo(before, after));
      fsyncSync(descriptor);
    }
    // What an agent has appended in the meantime is not cut off.
    if (fstatSync(descriptor).size <= before.length) ftruncateSync(descriptor, after.length);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Blank lines fill the old length, so that a crash before the file is cut leaves no stray words in it. */
function paddedTo(before: Buffer, after: Buffer): Buffer {
  const missing = Math.max(0, before.length - after.length);
  return Buffer.concat([after, Buffer.alloc(missing, encode('\n', encodingOf(before)))]);
}

function create(root: string, file: string, { path, addition }: NoteEdit): void {
  assertPresent(root);
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new LullError(`${path} has appeared since the preview, so nothing was written. Preview it again.`);
  }
  writing(path, () => {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, addition);
  });
}

/** One rename, which is all or nothing, and loses nothing that an agent writes at that moment. */
function archive(root: string, { path, beforeHash }: NoteEdit, archivedAs: string): void {
  const [file, archived] = [noteFile(root, path), noteFile(root, archivedAs)];
  writing(path, () => {
    assertWritable(file, path);
    if (lstatSync(archived, { throwIfNoEntry: false }))
      throw new LullError(`${archivedAs} has appeared since the preview, so nothing was written.`);
    // A relative link would lead nowhere from there.
    if (lstatSync(file).isSymbolicLink())
      throw new LullError(`${path} is a symbolic link, so it was left as it is.`);
    move(file, archived);
    if (digest(readFileSync(archived)) === beforeHash) return;
    if (!existsSync(file)) move(archived, file);
    throw new LullError(`${path} is being saved just now. Try again.`);
  });
}

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  moveFile(from, to);
}

/** Removes the archive's folders that a file has left empty. */
function pruneArchive(root: string, path: string): void {
  for (let folder = folderOf(path); isInArchive(folder); folder = folderOf(folder.slice(0, -1))) {
    if (readdirSync(join(root, folder)).length > 0) return;
    rmdirSync(join(root, folder));
  }
}

function assertPresent(root: string): void {
  if (!existsSync(root)) throw new LullError(`Cannot find ${root}. Is its drive connected?`);
}

/** Root may write to any file, but a read-only note is meant to stay as it is. */
function assertWritable(file: string, path: string): void {
  if ((statSync(file).mode & 0o222) === 0)
    throw new LullError(`${path} is read-only, so it was left as it is.`);
  accessSync(file, constants.W_OK);
}

const WRITE_TROUBLES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EBUSY: `it is ${IN_USE}`,
  EACCES: 'it is read-only',
  EPERM: 'it is read-only',
  EROFS: 'it is read-only',
};

function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    throw new LullError(`Cannot write ${path}: ${WRITE_TROUBLES[code] ?? code}.`);
  }
}
