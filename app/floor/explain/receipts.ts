import type { Reference } from '../../contract/graph.ts';
import type { Evidence, Resonance } from '../../contract/resonance.ts';
import { areLinked, pathOf, type Floor } from '../index/floor.ts';
import { kindOfTarget, targetOf } from '../index/targets.ts';
import type { ScoredPair } from '../score/score.ts';
import type { Signal } from '../score/signals.ts';
import { RECEIPTS } from '../weights.ts';
import { chooseExcerpts } from './excerpts.ts';
import { hopsAlong, shortestPath } from './path.ts';
import { sharedPhrases } from './phrases.ts';
import { toQuote, type Excerpt } from './quote.ts';
import { sentenceFor } from './why.ts';

/** Fetches the text that shows why a pair met. Only here does the floor go back to the notes' words. */
export function toResonance(floor: Floor, from: number, to: number, scored: ScoredPair): Resonance {
  const [ofFrom, ofTo] = chooseExcerpts(floor, from, to, scored);
  const phrases = sharedPhrases(floor, ofFrom, ofTo);
  const isQuoted = ({ subject }: Signal): boolean =>
    [ofFrom, ofTo].every(({ marks }) =>
      marks.some((mark) => mark.kind === 'target' && mark.feature === subject),
    );
  const quotedSignal = scored.signals.find(isQuoted);
  const signals = scored.signals
    .filter(({ kind }) => kind !== 'words' || phrases.length > 0)
    .filter(
      (signal, at) =>
        at === 0 ||
        signal === quotedSignal ||
        (at < RECEIPTS.maxEvidence && signal.weight >= RECEIPTS.minEvidence),
    );
  const toEvidence = ({ kind, subject, weight }: Signal): Evidence => ({
    kind,
    label: kind === 'words' || kind === 'meaning' ? (phrases[0] ?? '') : labelOf(floor, from, subject),
    weight,
  });
  const neighbours = signals.filter(({ kind }) => kind === 'neighbour').map(({ subject }) => subject);
  const path = shortestPath(floor, from, to);
  const hops = hopsAlong(floor, path);
  const why = sentenceFor({
    isEcho: scored.traits.foundBy === 'echo',
    target: quotedSignal ? toEvidence(quotedSignal) : null,
    phrases,
    others: signals.filter((signal) => signal !== quotedSignal).map(toEvidence),
    promotedThrough: neighbours
      .filter((note) => !areLinked(floor, from, note) || !areLinked(floor, to, note))
      .map((note) => titleOf(floor, note)),
    isJoined: path.length > 0,
  });
  const named = new Set([...neighbours, ...[ofFrom, ofTo, ...hops].flatMap(notesLinkedIn)]);
  return {
    from: pathOf(floor, from),
    to: pathOf(floor, to),
    score: scored.score,
    path: path.map((note) => pathOf(floor, note)),
    named: [...named].filter((note) => note !== from && note !== to).map((note) => pathOf(floor, note)),
    traits: scored.traits,
    receipts: {
      why,
      evidence: signals.map(toEvidence),
      fromQuote: toQuote(ofFrom),
      toQuote: toQuote(ofTo),
      hops: hops.map((hop) => ({ ...toQuote(hop), forward: hop.forward })),
    },
  };
}

function titleOf({ notes }: Floor, note: number): string {
  return notes[note]?.title ?? '';
}

/** A target that is no note is named as `holder` writes it. */
function labelOf(floor: Floor, holder: number, target: number): string {
  if (kindOfTarget(floor.targets, target) === 'note') return titleOf(floor, target);
  const reference = floor
    .passagesOf(holder)
    .flatMap(({ references }) => references)
    .find((candidate) => targetOf(floor.targets, candidate) === target);
  if (!reference || reference.kind === 'note') return '';
  return reference.kind === 'source' ? reference.url : reference.name;
}

export function notesLinkedIn({ passage, start, end }: Excerpt): number[] {
  const isInside = (reference: Reference): boolean => reference.start < end && reference.end > start;
  return passage.references.flatMap((reference) =>
    reference.kind === 'note' && isInside(reference) ? [reference.note] : [],
  );
}
