import type { Passage } from '../../contract/graph.ts';
import { endsSentence, type Span } from '../../text/prose.ts';

// What a passage's shape gives away. The sentence model knows filler in any wording: see `meaning/substance.ts`.

/** Thanks and signposts, by their English openings. "Thanks to the rain" opens a statement. */
const STOCK_OPENING =
  /^\P{L}*(?:(?:(?:a )?(?:many|special|big|huge|lots of|my) thanks|thank you|thanks(?! to (?:the|an?|this|that|its|their|our)\b)|acknowledge?ments?|kudos|hat tip|see also|further reading|read more|originally (?:published|posted)|subscribe to)\b|(?:see|related|sources?|references?|links|tags|up|next|previous):)/iu;
/** The same wherever it stands in the passage. */
const STOCK_THANKS =
  /\b(?:grateful|indebted|thanks?(?: you)?) (?:to )?[^.]{1,200}\bfor (?:reading|reviewing|(?:\w+ ){0,3}(?:feedback|comments|drafts?|edits))\b/i;

const LIST_LINKS = 3;
/** In a list of links, at least this share of the letters is inside the links. */
const LIST_SHARE = 0.7;

function isLinkList({ text, references }: Passage): boolean {
  if (references.length < (endsSentence(text) ? LIST_LINKS : 2)) return false;
  const lettersIn = (part: string): number => part.match(/\p{L}/gu)?.length ?? 0;
  const linked = references.reduce((sum, { start, end }) => sum + lettersIn(text.slice(start, end)), 0);
  return linked >= LIST_SHARE * lettersIn(text);
}

/** A heading, a property, a list of links, thanks or a signpost. */
export function isBoilerplate(passage: Passage): boolean {
  const { role, text } = passage;
  return role !== 'prose' || STOCK_OPENING.test(text) || STOCK_THANKS.test(text) || isLinkList(passage);
}

const SIGNPOST = /(?<=^|[.!?;]\s|\()(?:see\s|cf\.?\s|(related(?: \w+)?:)).*?(?=[.!?](?:\s|$)|$)/gis;

/** The "See a, b, c" and "Related: a" that trail a statement. They say where to read on, and nothing of their own. */
export function signpostsIn({ text, references }: Passage): Span[] {
  if (references.length === 0) return [];
  return Array.from(text.matchAll(SIGNPOST)).flatMap(({ 0: words, 1: label, index: start }) => {
    const span = { start, end: start + words.length };
    const links = references.filter((reference) => isWithin([span], reference.start)).length;
    return links >= (label ? 1 : 2) ? span : [];
  });
}

export function isWithin(spans: readonly Span[], place: number): boolean {
  return spans.some(({ start, end }) => start <= place && place < end);
}
