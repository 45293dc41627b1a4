import { rowOf } from '../rows.ts';
import type { Scan } from './scan.ts';
import { isOwnWord } from './tokens.ts';

/** What is left of a passage that is no sentence: a bare link, a heading or a property. */
const BARE = 0.4;
/** With this many words of its own, a passage says something. */
const SENTENCE_WORDS = 5;
/** The words of a sentence or two. A longer passage shares more by chance: one of 250 words counts half. */
const USUAL_LENGTH = 25;
const LENGTH_POWER = 0.3;

/** By passage, from 0 to 1: how well it can carry a bridge. */
export function clarityOf({ roles, tokens }: Scan): Float32Array {
  return Float32Array.from(roles, (role, passage) => {
    const words = rowOf(tokens, passage);
    const ownWords = role === 'prose' ? words.reduce((sum, token) => sum + Number(isOwnWord(token)), 0) : 0;
    const fullness = BARE + (1 - BARE) * Math.min(1, ownWords / SENTENCE_WORDS);
    return fullness * Math.min(1, USUAL_LENGTH / words.length) ** LENGTH_POWER;
  });
}
