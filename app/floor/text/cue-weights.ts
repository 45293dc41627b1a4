import { rarity } from '../rarity.ts';
import { increase, rowOf, type Rows } from '../rows.ts';
import { commonnessOf } from './commonness.ts';
import { holdersOfTerm, type Cues } from './cues.ts';
import { hasOwnWords, passagesIn, type Scan } from './scan.ts';
import { isContent, termIn, termsOfPhrase } from './tokens.ts';

// In rare words: a rare link or source makes a bridge by itself, and a phrase adds to what its two words count.
const LINK_WEIGHT = 2.4;
const TAG_WEIGHT = 0.8;
const PHRASE_WEIGHT = 0.7;
/** What is left of a word, a phrase or a name that is made of everyday words, such as "help people". */
const EVERYDAY = 0.55;
/** A link that eight notes use makes half the bridge of one that two use. */
const CROWDING_POWER = 0.5;
/** Steep, so that a handful of common words never add up to a rare one. */
const WORD_RARITY_POWER = 2.5;
/** What most of a folder holds is no evidence, unless the folder is so small that most is this few. */
const FEW_NOTES = 3;
/** A word is fully topical where it comes again this many times as often as the folder's words do. */
const TOPICAL_TIMES = 2;
/** The benefit of the doubt, in repeats, for a word that few notes hold. */
const TOPICAL_DOUBT = 0.5;

/** By cue: what it counts toward a bridge. A topical word that only two notes hold counts 1. */
export function weighCues(scan: Scan, cues: Cues, conductance: Float32Array, namers: Rows): Float32Array {
  const notes = scan.notes.length;
  const topicality = topicalityOf(scan);
  const commonness = commonnessOf(scan, cues, namers);
  const everyday = (terms: readonly number[]): number =>
    terms.length > 0 && terms.every(scan.lexicon.isEveryday) ? EVERYDAY : 1;

  function weighTarget(target: number): number {
    const { reach, terms } = commonness(target);
    const weight = scan.targets.kindOf(target) === 'tag' ? TAG_WEIGHT : LINK_WEIGHT;
    return weight * everyday(terms) * (conductance[target] ?? 0) * (2 / reach) ** CROWDING_POWER;
  }

  function weighTerm(term: number, holders: number): number {
    return everyday([term]) * (topicality[term] ?? 0) * rarity(holders, notes) ** WORD_RARITY_POWER;
  }

  function weighPhrase(phrase: number, holders: number): number {
    const terms = termsOfPhrase(cues.phrases.keyOf(phrase));
    // "Cognitive load" is a term, as one of its words seldom stands without the other. "Current format" is chance.
    const cohesion = Math.sqrt(holders / Math.min(...terms.map((term) => holdersOfTerm(cues, term))));
    return PHRASE_WEIGHT * everyday(terms) * cohesion * rarity(holders, notes) ** 2;
  }

  return new Float32Array(cues.spread.length).map((_, cue) => {
    const holders = cues.spread[cue] ?? 0;
    if (holders < 2 || holders > Math.max(FEW_NOTES, notes / 2)) return 0;
    if (cue >= cues.firstPhrase) return weighPhrase(cue - cues.firstPhrase, holders);
    return cue >= cues.firstTerm ? weighTerm(cue - cues.firstTerm, holders) : weighTarget(cue);
  });
}

/**
 * By term, from 0 to 1. A word that is a subject, such as "reinforce", comes again in the notes that use it;
 * one that is only a manner of speaking, such as "intended", does not, however rare it is.
 */
function topicalityOf(scan: Scan): Float32Array {
  const byTerm = (): Int32Array => new Int32Array(scan.lexicon.termCount());
  const [holders, repeaters] = [byTerm(), byTerm()];
  const [lastHolder, lastRepeater] = [byTerm().fill(-1), byTerm().fill(-1)];
  for (let note = 0; note < scan.notes.length; note++) {
    const passages = passagesIn(scan.firstPassages, note).filter((passage) => hasOwnWords(scan, passage));
    for (const tokens of [rowOf(scan.titles, note), ...passages.map((at) => rowOf(scan.tokens, at))]) {
      for (const token of tokens) {
        const term = termIn(token);
        if (!isContent(token) || lastRepeater[term] === note) continue;
        const isRepeat = lastHolder[term] === note;
        increase(isRepeat ? repeaters : holders, term);
        (isRepeat ? lastRepeater : lastHolder)[term] = note;
      }
    }
  }
  const sum = (counts: Int32Array): number => counts.reduce((total, count) => total + count, 0);
  const topicalRate = (TOPICAL_TIMES * sum(repeaters)) / Math.max(1, sum(holders));
  return Float32Array.from(holders, (held, term) =>
    Math.min(1, ((repeaters[term] ?? 0) + TOPICAL_DOUBT) / (held * topicalRate + TOPICAL_DOUBT)),
  );
}
