import type { Passage } from '../../contract/graph.ts';
import { ramp } from '../ramp.ts';
import { isInCode, isOwnWord, type ReadPassage } from './tokens.ts';

/** What is left of a passage that is no sentence: a bare link, a heading or a property. */
const BARE = 0.03;
/** With this many words of its own, a passage says something. One word says no more than none. */
const SENTENCE_WORDS = 4;
/** Prose names a file now and then. With the second share of its words in paths and options, it is a command. */
const PROSE_CODE_SHARE = 0.08;
const COMMAND_CODE_SHARE = 0.25;
/** A line with no full stop is often a title or an item of a list, and one with a colon only leads up to the point. */
const UNFINISHED = 0.6;
const LEAD_IN = 0.4;
/** A line that is nearly all one link to a source holds somebody else's title. */
const CITATION = 0.18;
const CITATION_SHARE = 0.8;
/** Below this, a passage is a heading, a command, a citation or a word by itself. */
export const LEAST_PROSE = 0.2;

/** From 0 to 1: how well a passage can carry a bridge. */
export function clarityOf({ passage, tokens }: ReadPassage): number {
  const ownWords = passage.role === 'prose' ? tokens.filter(isOwnWord).length : 0;
  const codeShare = tokens.filter(isInCode).length / Math.max(1, tokens.length);
  const saying = ramp(ownWords, 1, SENTENCE_WORDS) * ramp(codeShare, COMMAND_CODE_SHARE, PROSE_CODE_SHARE);
  return (BARE + (1 - BARE) * saying) * finishOf(passage);
}

function finishOf({ text, references }: Passage): number {
  const ending = text.trimEnd().slice(-3);
  if (/\p{Sentence_Terminal}\P{L}*$/u.test(ending)) return 1;
  if (/[:：]$/.test(ending)) return LEAD_IN;
  const isCitation = references.some(
    ({ kind, start, end }) => kind === 'source' && end - start >= CITATION_SHARE * text.length,
  );
  return isCitation ? CITATION : UNFINISHED;
}
