import { maskFormulas } from '../contract/formulas.ts';

const encoder = new TextEncoder();

/** What stands before a word in a path, an identifier or a command's option. */
export const CODE_GAP = /^[./\\_:=@]+$|\s(?:--?|[~.]?\/\.?|[:$])$/;

/** Bytes measure how much a text says better than characters do, since one of Chinese takes three. */
export function bytesIn(text: string): number {
  return encoder.encode(text).length;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Closing marks may follow a sentence's last sign. A space must, except in scripts that have none. */
const POSSIBLE_END =
  /[。！？｡]{1,9}[\p{Pe}\p{Pf}]{0,9}|([\p{Sentence_Terminal}…]{1,9})[\p{Pe}\p{Pf}\p{Pi}"']{0,9}(?=\s)|\n/gu;
const NEXT_SIGN = /\s{0,99}[\p{Ps}\p{Pi}"'¿¡]{0,9}(.?)/uy;
/** These lead on to what follows them, as do initials and the likes of "e.g." and "z.B.". */
const ABBREVIATION =
  /(?:^|[^\p{L}\p{N}.'’])(?:(?:\p{L}{1,2}\.)+\p{L}|(?!I$)\p{Lu}|Drs?|Dra|Mrs?|Ms|Mx|Mme|Mlle|Prof|Sra?|Jr|St|Mt|Rev|Gen|Capt|Hr|Fr|[Cc]f|vs?|viz|[Ee]g|[Ii]e|approx|incl|excl|esp|resp|bzw|ca|vgl|ggf|evtl)$/u;
/** These do so before a number. */
const BEFORE_NUMBER =
  /\b(?:nos?|nr|pp?|figs?|eqs?|ch|chap|sec|vol|art|al|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
/** Few abbreviations are this long, so its full stop counts even for a writer who uses no capitals. */
const LONG_WORD = /\p{L}{5}$/u;

function isSentenceEnd(before: string, signs: string, next: string): boolean {
  const goesOn = /\p{Ll}/u.test(next);
  if (signs !== '.') return !goesOn;
  if (ABBREVIATION.test(before) || /^\s*\d{1,3}$/.test(before)) return false;
  return goesOn ? LONG_WORD.test(before) : !(/\d/.test(next) && BEFORE_NUMBER.test(before));
}

/** Where each sentence lies, without the space round it. None ends inside a formula or after an abbreviation. */
export function sentenceSpans(text: string): Span[] {
  const masked = maskFormulas(text, '0');
  const spans: Span[] = [];
  let from = 0;
  const close = (to: number): void => {
    const sentence = text.slice(from, to);
    const start = to - sentence.trimStart().length;
    if (start < to) spans.push({ start, end: from + sentence.trimEnd().length });
    from = to;
  };
  for (const { 0: ending, 1: signs, index } of masked.matchAll(POSSIBLE_END)) {
    NEXT_SIGN.lastIndex = index + ending.length;
    const before = masked.slice(Math.max(from, index - 12), index);
    if (!signs || isSentenceEnd(before, signs, NEXT_SIGN.exec(masked)?.[1] ?? ''))
      close(index + ending.length);
  }
  close(text.length);
  return spans;
}

/** Each with the space that follows it. */
export function sentencesOf(text: string): string[] {
  return sentenceSpans(text).map(({ start }, at, all) => text.slice(start, all[at + 1]?.start));
}

/** Allows for closing quotation marks and brackets after the full stop. */
export function endsSentence(text: string): boolean {
  return /\p{Sentence_Terminal}\P{L}*$/u.test(text.trimEnd().slice(-3));
}

/** It ends in a colon, and so only introduces what follows. */
export function isLeadIn(text: string): boolean {
  return /[:：]\s*$/.test(text);
}

/** Words, as opposed to code, addresses, figures or markup. */
export function isProse(text: string): boolean {
  const odd = text.match(/[^\p{L}\p{M}\s.,;:!?'’"“”()、，。；：！？-]/gu) ?? [];
  return odd.length <= text.length / 10 && !/:\/\/|[{}<>`|\\]|\[\[/.test(text);
}

/** At most `maxCharacters` of a text, ending with a sentence or at least a word where one ends late enough. */
export function clip(text: string, maxCharacters: number): string {
  if (text.length <= maxCharacters) return text;
  const head = text.slice(0, maxCharacters).replace(/[\uD800-\uDBFF]$/, '');
  const ends = [/^[^]*(?:[.!?](?=\s)|[。！？])/, /^[^]*(?=\s)/].map((end) => end.exec(head)?.[0] ?? '');
  return ends.find((end) => end.length > maxCharacters / 2) ?? head;
}
