import { increase, rowOf } from './rows.ts';
import { passagesIn, type Scan } from './text/scan.ts';
import { isContent, isOwnWord } from './text/tokens.ts';

/** A passage in this many notes comes from a template. */
const TEMPLATE_COPIES = 4;

/** Counts of how notes are written and how targets are pointed at. */
export interface Use {
  /** By target: how many notes point at it. */
  readonly users: Int32Array;
  /** By target: how many notes point at it outside a sentence. */
  readonly asideUsers: Int32Array;
  /** By note: how many notes it links to. */
  readonly links: Int32Array;
  /** By note: how many passages it has, beside headings and template text. */
  readonly passages: Int32Array;
  /** By note: how many words of those passages say something. */
  readonly substance: Int32Array;
  /** By note: the same, without the words of its links. */
  readonly ownWords: Int32Array;
}

export function measureUse(scan: Scan): Use {
  const notes = scan.notes.length;
  const use = {
    users: new Int32Array(scan.targets.size()),
    asideUsers: new Int32Array(scan.targets.size()),
    links: new Int32Array(notes),
    passages: new Int32Array(notes),
    substance: new Int32Array(notes),
    ownWords: new Int32Array(notes),
  };
  for (let note = 0; note < notes; note++) {
    const [first = 0, end = 0] = scan.firstPassages.subarray(note, note + 2);
    for (const target of new Set(rowOf(scan.references, first, end))) {
      increase(use.users, target);
      if (target < notes) increase(use.links, note);
    }
    for (const target of new Set(rowOf(scan.asides, first, end))) increase(use.asideUsers, target);
    for (const passage of passagesIn(scan.firstPassages, note)) {
      if ((scan.copies[passage] ?? 0) >= TEMPLATE_COPIES || scan.roles[passage] === 'heading') continue;
      increase(use.passages, note);
      for (const token of rowOf(scan.tokens, passage)) {
        if (isContent(token)) increase(use.substance, note);
        if (isOwnWord(token)) increase(use.ownWords, note);
      }
    }
  }
  return use;
}
