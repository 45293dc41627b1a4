import type { Passage } from '../contract/graph.ts';
import type { Evidence, Quote, Receipts, Resonance } from '../contract/resonance.ts';
import { cueWeight } from './bridge.ts';
import type { Clue, Judgement } from './judge.ts';
import { shortestPath } from './path.ts';
import type { Floor } from './prepare.ts';
import { quoteOf, sentenceOf, type Mark } from './quote.ts';
import { forNames } from './text/mentions.ts';
import { forPhrases, isOwnWord, termIn, tokenize, type ReadPassage } from './text/tokens.ts';

const MOST_EVIDENCE = 5;
const NO_QUOTE: Quote = { text: '', line: 1, marks: [] };

/** Fetches the text that shows why a pair met. */
export function withReceipts(floor: Floor, from: number, to: number, judgement: Judgement): Resonance {
  const { notes } = floor.corpus.graph;
  const pathOf = (note: number): string => notes[note]?.path ?? '';
  const read = (note: number): ReadPassage[] => tokenize(floor.lexicon, floor.corpus.passagesOf(note));
  const [ofFrom, ofTo] = [read(from), read(to)];
  const bridged = from < to ? judgement.bridge?.passages : judgement.bridge?.passages.toReversed();
  const pick = (
    note: number,
    all: ReadPassage[],
    other: number,
    at: number | undefined,
  ): ReadPassage | undefined =>
    (judgement.clues[0]?.kind === 'mention'
      ? all.find((p) => nameMarks(floor, p, other).length > 0)
      : undefined) ??
    (at === undefined ? undefined : all[at - (floor.firstPassages[note] ?? 0)]) ??
    all.find(({ passage }) => passage.role === 'prose') ??
    all[0];
  const [a, b] = [pick(from, ofFrom, to, bridged?.[0]), pick(to, ofTo, from, bridged?.[1])];
  const marksIn = (own: ReadPassage | undefined, other: ReadPassage | undefined, note: number): Mark[] => {
    if (!own || !other) return [];
    const shared = new Set(cueMarks(floor, other).map(({ cue }) => cue));
    return [...cueMarks(floor, own).filter(({ cue }) => shared.has(cue)), ...nameMarks(floor, own, note)];
  };
  const marks = marksIn(a, b, to);
  const top = marks.toSorted((x, y) => y.weight - x.weight)[0];
  const labelOf = ({ kind, subject }: Clue): string => {
    if (kind === 'words') return top && a ? a.passage.text.slice(top.start, top.end) : '';
    const reference = ofFrom
      .flatMap(({ passage }) => passage.references)
      .find((r) => floor.targets.idOf(r) === subject);
    return (
      notes[subject]?.title ??
      (reference?.kind === 'source'
        ? reference.url
        : reference?.kind === 'note'
          ? ''
          : (reference?.name ?? ''))
    );
  };
  const clues = judgement.clues.slice(0, MOST_EVIDENCE);
  const evidence: Evidence[] = clues
    .map((clue) => ({ kind: clue.kind, label: labelOf(clue), weight: clue.weight }))
    .filter(({ label }) => label);
  const path = shortestPath(floor, from, to);
  return {
    from: pathOf(from),
    to: pathOf(to),
    score: judgement.score,
    path: path.map(pathOf),
    named: clues.filter(({ kind }) => kind === 'neighbour').map(({ subject }) => pathOf(subject)),
    traits: judgement.traits,
    receipts: {
      why: `They share “${evidence[0]?.label ?? ''}”.`,
      evidence,
      fromQuote: a ? quoteOf(a.passage, marks) : NO_QUOTE,
      toQuote: b ? quoteOf(b.passage, marksIn(b, a, from)) : NO_QUOTE,
      hops: path.slice(1).map((next, at) => hopOf(floor, path[at] ?? from, next)),
    },
  };
}

function cueMarks(floor: Floor, { passage, words, tokens }: ReadPassage): (Mark & { cue: number })[] {
  const { firstTerm, firstPhrase, phrases } = floor.cues;
  const found = passage.references.map((reference) => ({
    cue: floor.targets.idOf(reference),
    start: reference.start,
    end: reference.end,
  }));
  const add = (cue: number, first: number, last: number): void => {
    found.push({ cue, start: words[first]?.start ?? 0, end: words[last]?.end ?? 0 });
  };
  for (const [at, token] of tokens.entries()) if (isOwnWord(token)) add(firstTerm + termIn(token), at, at);
  forPhrases(tokens, (key, first, last) => {
    if (phrases.numberOf(key) >= 0) add(firstPhrase + phrases.numberOf(key), first, last);
  });
  return found.map((mark) => ({ ...mark, weight: cueWeight(floor, mark.cue) }));
}

function nameMarks(floor: Floor, { words, tokens }: ReadPassage, note: number): Mark[] {
  const marks: Mark[] = [];
  forNames(floor.mentions.names, tokens, (named, first, last) => {
    if (named === note)
      marks.push({ start: words[first]?.start ?? 0, end: words[last]?.end ?? 0, weight: 10 });
  });
  return marks;
}

function hopOf(floor: Floor, here: number, next: number): Receipts['hops'][number] {
  const linkIn = (note: number, target: number): Quote | undefined => {
    const leadsThere = (reference: Passage['references'][number]): boolean =>
      reference.kind === 'note' && reference.note === target;
    const passage = floor.corpus.passagesOf(note).find(({ references }) => references.some(leadsThere));
    const reference = passage?.references.find(leadsThere);
    return passage && reference && sentenceOf(passage, { ...reference, weight: 1 });
  };
  const forward = linkIn(here, next);
  return { ...(forward ?? linkIn(next, here) ?? NO_QUOTE), forward: forward !== undefined };
}
