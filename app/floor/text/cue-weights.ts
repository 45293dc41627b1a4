import { rarity } from '../rarity.ts';
import { increase, rowOf, type Rows } from '../rows.ts';
import type { Standing } from '../standing.ts';
import { commonnessOf, type Commonness } from './commonness.ts';
import { holdersOfTerm, type Cues } from './cues.ts';
import { hasOwnWords, passagesIn, type Scan } from './scan.ts';
import { isContent, termIn, termsOfPhrase } from './tokens.ts';

/** In rare words. A link that the user wrote out, or a source, makes a bridge by itself. */
const TARGET_WEIGHTS = { note: 2.4, source: 2, unwritten: 1.5, tag: 0.3 } as const;
/** What a rare phrase adds to its two words. Each doubling of the notes that use it takes as much away. */
const PHRASE_WEIGHT = 0.2;
/** What is left of a word, a phrase or a name that is made of everyday words, such as "help people". */
const EVERYDAY = 0.7;
/** A link that eight notes use makes half the bridge of one that two use. */
const CROWDING_POWER = 0.5;
/** Gentle, since several fairly rare words in common say more than one very rare one. */
const WORD_RARITY_POWER = 0.7;
const TOPICALITY_POWER = 0.2;
/** What most of a folder holds is no evidence, unless the folder is so small that most is this few. */
const FEW_NOTES = 3;
/** A word is fully topical where it comes again this many times as often as the folder's words do. */
const TOPICAL_TIMES = 2;
/** The benefit of the doubt, in repeats, for a word that few notes hold. */
const TOPICAL_DOUBT = 0.5;

/** By cue: what it counts toward a bridge. A topical word that only two notes hold counts 1. */
export function weighCues(
  scan: Scan,
  cues: Cues,
  { conductance, passing }: Standing,
  namers: Rows,
): Float32Array {
  const notes = scan.notes.length;
  const topicality = topicalityOf(scan);
  const commonness = commonnessOf(scan, cues, namers);
  const everyday = (terms: readonly number[]): number =>
    terms.length > 0 && terms.every(scan.lexicon.isEveryday) ? EVERYDAY : 1;
  const asLabel = labelWords(cues, passing, commonness);

  function weighTarget(target: number): number {
    const { reach, terms } = commonness(target);
    const weight = TARGET_WEIGHTS[scan.targets.kindOf(target)];
    return weight * everyday(terms) * (conductance[target] ?? 0) * (2 / reach) ** CROWDING_POWER;
  }

  function weighTerm(term: number, holders: number): number {
    const telling = (topicality[term] ?? 0) ** TOPICALITY_POWER * rarity(holders, notes) ** WORD_RARITY_POWER;
    return everyday([term]) * (asLabel.get(term) ?? 1) * telling;
  }

  /** Below zero for one of the folder's stock phrases, whose two words are one thing and not two. */
  function weighPhrase(phrase: number, holders: number): number {
    const terms = termsOfPhrase(cues.phrases.keyOf(phrase));
    // "Cognitive load" is a term, as one of its words seldom stands without the other. "Current format" is chance.
    const cohesion = Math.sqrt(holders / Math.min(...terms.map((term) => holdersOfTerm(cues, term))));
    return PHRASE_WEIGHT * everyday(terms) * cohesion * (1 - Math.log2(holders / 2));
  }

  return new Float32Array(cues.spread.length).map((_, cue) => {
    const holders = cues.spread[cue] ?? 0;
    if (holders < 2 || holders > Math.max(FEW_NOTES, notes / 2)) return 0;
    if (cue >= cues.firstPhrase) return weighPhrase(cue - cues.firstPhrase, holders);
    return cue >= cues.firstTerm ? weighTerm(cue - cues.firstTerm, holders) : weighTarget(cue);
  });
}

/** By term: a word that mostly stands in links to a label or a date says as little as they do. */
function labelWords(
  cues: Cues,
  passing: Float32Array,
  commonness: (target: number) => Commonness,
): Map<number, number> {
  const shares = new Map<number, number>();
  for (const [target, passes] of passing.entries()) {
    for (const term of passes < 1 ? commonness(target).terms : []) {
      if (2 * (cues.spread[target] ?? 0) >= holdersOfTerm(cues, term)) shares.set(term, passes);
    }
  }
  return shares;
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
