import { LullError } from '../../contract/errors.ts';
import type { NoteEdit, Replacement, Splice } from '../../contract/note-edit.ts';
import { digest, loadNote } from '../files/note-file.ts';

// Replaces stretches inside a note, and finds them again after any edits of the user's.

/** How much text on each side of a replacement tells it from the same words elsewhere. */
const CONTEXT_CHARS = 16;

/** Drafts the edit that makes all of these replacements in a file, which must still have the hash that they go by. */
export function draftSplices(
  root: string,
  { path, beforeHash }: Pick<NoteEdit, 'path' | 'beforeHash'>,
  replacements: readonly Replacement[],
): NoteEdit {
  const { bytes, text } = loadNote(root, path);
  if (digest(bytes) !== beforeHash)
    throw new LullError(`${path} has just changed, so nothing was written. Try again.`);
  const sorted = replacements.toSorted((a, b) => a.at - b.at || a.removed.length - b.removed.length);
  if (sorted.some(({ at, removed }, next) => at + removed.length > (sorted[next + 1]?.at ?? Infinity)))
    throw new LullError(`Two of these change the same words of ${path}. Apply them one at a time.`);
  return {
    path,
    text: '',
    addition: '',
    beforeHash,
    landmarks: [],
    splices: splicesIn(text, sorted),
  };
}

/** They must be in order, and must not overlap. */
export function splicesIn(text: string, replacements: readonly Replacement[]): Splice[] {
  const after = withReplacements(text, replacements);
  let shift = 0;
  return replacements.map(({ at, removed, inserted }) => {
    const context = contextOf(after, at + shift, inserted);
    shift += inserted.length - removed.length;
    return { at, removed, inserted, context };
  });
}

/** They must be in order, and must not overlap. */
export function withReplacements(text: string, replacements: readonly Replacement[]): string {
  let [result, copied] = ['', 0];
  for (const { at, removed, inserted } of replacements) {
    result += text.slice(copied, at) + inserted;
    copied = at + removed.length;
  }
  return result + text.slice(copied);
}

/** The replacements that take splices back. One that is gone, or cannot be told from the user's own words, has none. */
export function reversalsIn(text: string, splices: readonly Splice[]): Replacement[] {
  let shift = 0;
  const reversals = splices.flatMap((splice) => {
    const { removed, inserted } = splice;
    const at = findSplice(text, splice, splice.at + shift);
    shift += inserted.length - removed.length;
    return at === undefined ? [] : [{ at, removed: inserted, inserted: removed }];
  });
  return reversals
    .sort((a, b) => a.at - b.at)
    .filter(({ at, removed }, next) => at + removed.length <= (reversals[next + 1]?.at ?? Infinity));
}

/** Where it was written or else, the one place that has its words and the text on at least one side of them. */
function findSplice(
  text: string,
  { removed, inserted, context }: Splice,
  writtenAt: number,
): number | undefined {
  const sidesAt = (at: number): number =>
    contextOf(text, at, inserted).filter((side, which) => side === context[which]).length;
  if (text.startsWith(inserted, writtenAt) && sidesAt(writtenAt) === 2) return writtenAt;
  if (inserted === '') {
    // Nothing marks where words were taken out but the text on each side. Blank lines leave several such places.
    if (text.includes(removed.trim())) return undefined;
    const starts = text.matchAll(/[\r\n]$/.test(removed) ? /^\ufeff?|\r\n?|\n/g : /\s/g);
    const bySides = Map.groupBy(
      starts.map(({ 0: gap, index }) => index + gap.length),
      sidesAt,
    );
    const distance = (at: number): number => Math.abs(at - writtenAt);
    return (bySides.get(2) ?? bySides.get(1))?.sort((a, b) => distance(a) - distance(b))[0];
  }
  const places = [];
  for (let at = text.indexOf(inserted); at >= 0; at = text.indexOf(inserted, at + 1)) places.push(at);
  const bySides = Map.groupBy(places, sidesAt);
  const best = bySides.get(2) ?? bySides.get(1);
  return best?.length === 1 ? best[0] : undefined;
}

/** White space is left out, since editors and git change it. */
function contextOf(text: string, at: number, inserted: string): Splice['context'] {
  const [end, reach] = [at + inserted.length, 4 * CONTEXT_CHARS];
  const before = text.slice(Math.max(0, at - reach), at).replace(/\s/g, '');
  const after = text.slice(end, end + reach).replace(/\s/g, '');
  return [before.slice(-CONTEXT_CHARS), after.slice(0, CONTEXT_CHARS)].map((side) =>
    digest(side).slice(0, 8),
  );
}
