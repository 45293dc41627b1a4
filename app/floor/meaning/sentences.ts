import { formulasIn } from '../../contract/formulas.ts';
import type { Passage } from '../../contract/graph.ts';
import { withoutPlaceholders } from '../../text/placeholders.ts';
import { bytesIn, isProse, sentenceSpans, type Span } from '../../text/prose.ts';
import { splitWords } from '../../text/words.ts';
import { isBoilerplate, isWithin, signpostsIn } from '../index/boilerplate.ts';
import { MEANING } from '../weights.ts';

/** A shorter sentence, such as "Start small.", means little alone and is read with its neighbour. */
const MIN_BYTES = { opening: 45, following: 25 };
/** A longer one could not be quoted, and is mostly a list or a pasted text. */
const MAX_CHARACTERS = 400;
const ADDRESS = /\s?https?:\/\/\S+/g;

/** The sentences of a passage that are worth giving to the sentence model, each with the words to give it. */
export function sentencesToRead(passage: Passage): (Span & { readonly text: string })[] {
  if (isBoilerplate(passage)) return [];
  const textOf = ({ start, end }: Span): string => passage.text.slice(start, end);
  const joined: Span[] = [];
  const signposts = signpostsIn(passage);
  for (const span of sentenceSpans(passage.text)) {
    if (isWithin(signposts, span.start)) continue;
    const last = joined.at(-1);
    if (last && (bytesIn(textOf(last)) < MIN_BYTES.opening || bytesIn(textOf(span)) < MIN_BYTES.following))
      joined[joined.length - 1] = { start: last.start, end: span.end };
    else joined.push(span);
  }
  return joined
    .map((span) => ({ ...span, text: withoutPlaceholders(textOf(span).replace(ADDRESS, '')) }))
    .filter(({ text }) => text.length <= MAX_CHARACTERS && isProse(text) && formulasIn(text).length === 0)
    .filter(({ text }) => splitWords(text).length >= MEANING.minWords);
}
