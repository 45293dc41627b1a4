import type { Passage } from '../../contract/graph.ts';
import type { Evidence, Quote, Reasons } from '../../contract/resonance.ts';
import { splitWords } from '../../text/words.ts';
import { spanAround, toQuote, type Span } from './quote.ts';

// Brings stored receipts up to date with the notes, without choosing new ones.

/** From this share of words and word pairs in common, a passage is an edited version of a quote. */
const MIN_SHARE = 0.45;
/** A passage shorter than this many words and pairs may be part of a quote by chance. */
const FEWEST_GRAMS = 9;

interface Requoted {
  /** The index of the passage that holds it. */
  readonly passage: number;
  readonly quote: Quote;
}

/**
 * Finds a quote in a note's passages of today: word for word, or else as it has been edited. `wordings` are
 * those that it has had, the preferred one first. Null if its passage is gone.
 */
export function requote(wordings: readonly Quote[], passages: readonly Passage[]): Requoted | null {
  const known = wordings.filter(({ text }) => text !== '');
  for (const quote of known) {
    const [nearest] = passages
      .flatMap((passage, index) => (passage.text.includes(quote.text) ? [{ passage, index }] : []))
      .sort((a, b) => Math.abs(a.passage.line - quote.line) - Math.abs(b.passage.line - quote.line));
    if (nearest) return { passage: nearest.index, quote: placedIn(nearest.passage, quote) };
  }
  return (
    known
      .values()
      .map((quote) => findEdited(quote, passages))
      .find((found) => found !== null) ?? null
  );
}

/** The same words, with the line and the cuts that they have in today's passage. */
function placedIn(passage: Passage, { text, marks }: Quote): Quote {
  const start = passage.text.indexOf(text);
  const spans = marks.map(([from, to]) => ({ start: start + from, end: start + to }));
  return toQuote({ passage, start, end: start + text.length, marks: spans });
}

interface Gram extends Span {
  readonly text: string;
}

/** A text's words, and each two in a row. */
function gramsOf(text: string): Gram[] {
  const words = splitWords(text);
  const pairs = words.slice(1).map(({ text: second, end }, at) => ({
    text: `${words[at]?.text} ${second}`,
    start: words[at]?.start ?? 0,
    end,
  }));
  return [...words, ...pairs];
}

function findEdited(quote: Quote, passages: readonly Passage[]): Requoted | null {
  const wanted = new Set(gramsOf(quote.text).map(({ text }) => text));
  const [best] = passages
    .map((passage, index) => {
      const grams = gramsOf(passage.text);
      const own = new Set(grams.map(({ text }) => text));
      // Measured against the shorter, since sentences may have been cut or added.
      const share = own.intersection(wanted).size / Math.min(wanted.size, Math.max(FEWEST_GRAMS, own.size));
      return { passage, index, grams, share };
    })
    .filter(({ share }) => share >= MIN_SHARE)
    .sort((a, b) => b.share - a.share);
  if (!best) return null;

  const { passage, index, grams } = best;
  const kept = grams
    .filter(({ text }) => wanted.has(text))
    .map((gram) => ({ ...gram, weight: gram.text.length }));
  const marked = new Set(
    quote.marks.flatMap(([start, end]) => splitWords(quote.text.slice(start, end)).map(({ text }) => text)),
  );
  const marks = grams.filter(({ text }) => marked.has(text));
  return { passage: index, quote: toQuote({ passage, ...spanAround(passage.text, kept, 'card'), marks }) };
}

/** What a pair's notes say today. */
interface PairToday {
  /** Of the two notes, and of all others that its receipts name. */
  readonly titles: readonly string[];
  /** The card's two. */
  readonly quotes: readonly Quote[];
  readonly isEdited: boolean;
  /** All of both notes. Asked for only where it is needed. */
  readonly passages: () => readonly Passage[];
}

const looseForm = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, ' ');

/** What is left of a pair's reasons, or null if they and the model's opinion stand as they were written. */
export function reviseReasons(
  { why, evidence }: Reasons,
  opinion: string | null,
  today: PairToday,
): Reasons | null {
  const remaining = evidence.filter((each) => stands(each, today));
  const said = looseForm(
    [...today.titles, ...today.quotes.map(({ text }) => text), ...remaining.map(({ label }) => label)].join(
      '\n',
    ),
  );
  const isGone = today.quotes.some(({ gone }) => gone);
  const whyStands =
    !isGone && remaining.length === evidence.length && quotedIn(why).every((words) => said.includes(words));
  const isInNotes = (words: string): boolean =>
    said.includes(words) || today.passages().some(({ text }) => looseForm(text).includes(words));
  if (whyStands && !today.isEdited && quotedIn(opinion ?? '').every(isInNotes)) return null;
  const changed = isGone
    ? 'A passage that joined them is gone.'
    : 'They met over words that have changed since.';
  return { why: whyStands ? why : changed, evidence: remaining };
}

function quotedIn(sentence: string): string[] {
  return Array.from(sentence.matchAll(/[“"„«「]([^“”"„«»「」]+?)[.,]?[”"“»」]/gu), ([, words = '']) =>
    looseForm(words),
  );
}

function stands({ kind, label }: Evidence, { titles, quotes, isEdited, passages }: PairToday): boolean {
  switch (kind) {
    case 'meaning':
      return !isEdited && !quotes.some(({ gone }) => gone);
    case 'neighbour':
    case 'mention':
      return titles.includes(label);
    case 'words':
      return quotes.some(({ text }) => text.includes(label));
    case 'source':
    case 'tag':
    case 'unwritten':
      return passages().some(({ references }) =>
        references.some((to) => to.kind !== 'note' && (to.kind === 'source' ? to.url : to.name) === label),
      );
  }
}
