import { ramp } from '../ramp.ts';
import { rowOf } from '../rows.ts';
import type { Scan } from './scan.ts';
import { isInCode, isOwnWord } from './tokens.ts';

/** What is left of a passage that is no sentence: a bare link, a heading or a property. */
const BARE = 0.15;
/** With this many words of its own, a passage says something. One word says no more than none. */
const SENTENCE_WORDS = 5;
/** The words of a sentence or two. A longer passage shares more by chance: one of 250 words counts half. */
const USUAL_LENGTH = 25;
const LENGTH_POWER = 0.3;
/** Prose names a file now and then. With the second share of its words in paths and options, it is a command. */
const PROSE_CODE_SHARE = 0.1;
const COMMAND_CODE_SHARE = 0.25;

/** By passage, from 0 to 1: how well it can carry a bridge. */
export function clarityOf({ roles, tokens }: Scan): Float32Array {
  return Float32Array.from(roles, (role, passage) => {
    const words = rowOf(tokens, passage);
    const count = (test: (token: number) => boolean): number =>
      words.reduce((sum, token) => sum + Number(test(token)), 0);
    const ownWords = role === 'prose' ? count(isOwnWord) : 0;
    const codeShare = count(isInCode) / Math.max(1, words.length);
    const saying = ramp(ownWords, 1, SENTENCE_WORDS) * ramp(codeShare, COMMAND_CODE_SHARE, PROSE_CODE_SHARE);
    const fullness = BARE + (1 - BARE) * saying;
    return fullness * Math.min(1, USUAL_LENGTH / words.length) ** LENGTH_POWER;
  });
}
