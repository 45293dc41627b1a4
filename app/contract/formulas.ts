/** TeX in a text. `start` and `end` include its delimiters. */
export interface Formula {
  readonly start: number;
  readonly end: number;
  readonly tex: string;
}

const DISPLAY = /\$\$((?:[^$\\]|\\[^]){1,600})\$\$(?!\$)/;
/** As in Pandoc, the dollars hug the formula. They also stand clear of words, unlike those of `US$5` or `$A/$B`. */
const INLINE =
  /(?<![\w$\\])\$(?!\s)((?:[^$\\]|\\[^]){1,400})(?<!\s)\$(?=(?:th|st|nd|rd|s)\b|[^A-Za-z\d${]|$)/;
const BRACKETED = /(?<!\\)\\\(((?:[^\\]|\\[^()]){1,400})\\\)/;
/** With a command in it, since Markdown escapes any square bracket so. */
const SQUARE = /(?<!\\)\\\[(?=(?:[^\\]|\\[^[\]a-zA-Z]){0,600}\\[a-zA-Z]{2})((?:[^\\]|\\[^[\]]){1,600})\\\]/;
const SOURCE = [DISPLAY, INLINE, BRACKETED, SQUARE].map(({ source }) => source).join('|');
const ANYWHERE = new RegExp(SOURCE, 'g');
const HERE = new RegExp(SOURCE, 'y');

/** "$5 here, and 6$ there". */
const PRICE_THEN_WORDS = /^[\d.,]+[kKMB]?[,.;:]? \p{L}{2,}[^\\^_=]*$/u;

function firstFrom(pattern: RegExp, text: string, from: number): Formula | null {
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [whole, display, inline, bracketed, square] = match;
    const tex = (display ?? inline ?? bracketed ?? square ?? '').trim();
    if (tex !== '' && !PRICE_THEN_WORDS.test(inline ?? ''))
      return { start: match.index, end: match.index + whole.length, tex };
    pattern.lastIndex = match.index + 1;
    if (pattern.sticky) break;
  }
  return null;
}

/** The formula that opens at `start`, if one does. */
export function formulaAt(text: string, start: number): Formula | null {
  return firstFrom(HERE, text, start);
}

/** Each `$…$`, `$$…$$`, `\(…\)` and `\[…\]`, in order. Prices and shell variables are none. */
export function formulasIn(text: string): Formula[] {
  const formulas: Formula[] = [];
  if (!text.includes('$') && !text.includes('\\')) return formulas;
  for (let next = firstFrom(ANYWHERE, text, 0); next; next = firstFrom(ANYWHERE, text, next.end)) {
    formulas.push(next);
  }
  return formulas;
}

/** The text with every character of its formulas replaced, so that the rest keeps its places. */
export function maskFormulas(text: string, filler: string): string {
  let masked = '';
  for (const { start, end } of formulasIn(text)) {
    masked += text.slice(masked.length, start) + filler.repeat(end - start);
  }
  return masked + text.slice(masked.length);
}
