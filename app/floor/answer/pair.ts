import { listInWords } from '../../contract/fragment-wording.ts';
import type { Resonance } from '../../contract/resonance.ts';
import { hopsAlong, shortestPath } from '../explain/path.ts';
import { toQuote } from '../explain/quote.ts';
import { notesLinkedIn } from '../explain/receipts.ts';
import { pathOf, type Floor } from '../index/floor.ts';
import { laneOf } from '../score/score.ts';
import type { Answer } from './search.ts';

const WORDS_NAMED = 3;

/** An answer to a passage of the note `from`, as a pair with its receipts. */
export function toPair(floor: Floor, from: number, answer: Answer): Resonance {
  const { note: to, asked, found, strength, words, isByMeaning } = answer;
  const path = shortestPath(floor, from, to);
  const hops = hopsAlong(floor, path);
  const named = new Set([asked, found, ...hops].flatMap(notesLinkedIn)).difference(new Set([from, to]));
  return {
    from: pathOf(floor, from),
    to: pathOf(floor, to),
    score: answer.score,
    path: path.map((note) => pathOf(floor, note)),
    named: Array.from(named, (note) => pathOf(floor, note)),
    traits: {
      lane: laneOf(floor, from, to),
      foundBy: 'writing',
      evidenceKind: isByMeaning ? 'meaning' : 'words',
    },
    receipts: {
      why: isByMeaning ? 'They say related things in other words.' : sentenceFor(words),
      evidence: isByMeaning
        ? [{ kind: 'meaning', label: '', weight: strength }]
        : words.slice(0, 1).map((label) => ({ kind: 'words', label, weight: strength })),
      fromQuote: toQuote(asked),
      toQuote: toQuote(found),
      hops: hops.map((hop) => ({ ...toQuote(hop), forward: hop.forward })),
    },
  };
}

function sentenceFor(words: readonly string[]): string {
  if (words.length === 0) return 'They share no word, and met through the notes that they are linked with.';
  const quoted = listInWords(words.slice(0, WORDS_NAMED).map((word) => `“${word}”`));
  return `They share the ${words.length > 1 ? 'words' : 'word'} ${quoted}.`;
}
