import { rowOf } from '../rows.ts';
import type { Scan } from './scan.ts';
import { isOwnWord } from './tokens.ts';
import { K } from '../knobs.ts';

/** The words of a sentence or two. A longer passage shares more by chance. */
const USUAL_LENGTH = 25;

/** By passage, from 0 to 1: how well it can carry a bridge. A bare link, a heading or a wall of text does so poorly. */
export function clarityOf({ roles, tokens }: Scan): Float32Array {
  return Float32Array.from(roles, (role, passage) => {
    const words = rowOf(tokens, passage);
    const ownWords = words.reduce((sum, token) => sum + Number(isOwnWord(token)), 0);
    const fullness = K.bare + (1 - K.bare) * Math.min(1, ownWords / K.fullPassage);
    return (role === 'prose' ? fullness : K.bare) * Math.min(1, USUAL_LENGTH / words.length) ** K.lengthPower;
  });
}
