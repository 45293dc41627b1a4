import type { Pointer, Span, Words } from './parsed.ts';

/** Stands for the words of a link that shows only a picture, or a block that lies in another note. */
const NO_WORDS = '…';

/** Joins words with single spaces, and keeps count of where each pointer's words lie. */
export class WordCollector {
  private text = '';
  private owesSpace = false;
  private readonly spans: { -readonly [Key in keyof Span]: Span[Key] }[] = [];
  private readonly opened: { pointer: Pointer | null; start: number }[] = [];

  add(piece: string): void {
    const trimmed = piece.trim();
    if (trimmed === '') return void (this.owesSpace ||= piece !== '');
    const spaced = /[^\S ]| {2}/.test(trimmed) ? trimmed.replace(/\s+/g, ' ') : trimmed;
    const needsSpace = this.text !== '' && (this.owesSpace || piece[0] !== trimmed[0]);
    this.text += needsSpace ? ` ${spaced}` : spaced;
    this.owesSpace = piece.at(-1) !== trimmed.at(-1);
  }

  /** A link with nowhere to point still has to be closed. */
  open(pointer: Pointer | null): void {
    this.opened.push({ pointer, start: this.text.length });
  }

  close(): void {
    const { pointer, start = 0 } = this.opened.pop() ?? {};
    if (!pointer) return;
    const { kind, target } = pointer;
    if (start === this.text.length && kind !== 'url') this.add(NO_WORDS);
    if (start < this.text.length) this.spans.push({ kind, target, start, end: this.text.length });
  }

  addPointer(pointer: Pointer, words: string): void {
    this.open(pointer);
    this.add(words);
    this.close();
  }

  finish(): Words {
    while (this.opened.length > 0) this.close();
    const { text, spans } = this;
    for (const span of spans) if (text[span.start] === ' ') span.start++;
    return { text, spans: spans.sort((a, b) => a.start - b.start) };
  }
}
