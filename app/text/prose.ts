const sentences = new Intl.Segmenter('und', { granularity: 'sentence' });
const encoder = new TextEncoder();

/** What stands before a word in a path, an identifier or a command's option. */
export const CODE_GAP = /^[./\\_:=@]+$|\s(?:--?|[~.]?\/\.?|[:$])$/;

/** Bytes measure how much a text says better than characters do, since one of Chinese takes three. */
export function bytesIn(text: string): number {
  return encoder.encode(text).length;
}

export function sentencesOf(text: string): string[] {
  return Array.from(sentences.segment(text), ({ segment }) => segment);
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
