import type { Sentence } from '../../contract/sentence-model.ts';
import { denseCosine } from '../../text/dense-vectors.ts';
import { placeOf, rowOf } from '../../text/sparse-rows.ts';
import { isStatement } from '../index/corpus.ts';
import { featureOfPhrase } from '../index/features.ts';
import type { Floor } from '../index/floor.ts';
import { hasEverydayName, mentionCount } from '../index/mentions.ts';
import { forPhrases } from '../index/phrases.ts';
import { isContent, termIn } from '../index/tokens.ts';
import { closestPairs } from '../meaning/search.ts';
import { BRIDGE, ECHOES, MEANING } from '../weights.ts';
import { bridgeBetween, findBridge, type Bridge } from './bridge.ts';

/** Two passages that a card could show, with what they share in words and in meaning. */
export interface Match extends Bridge {
  /** Their closest sentences. Null where the model has not read both passages. */
  readonly closest: { readonly sentences: readonly [Sentence, Sentence]; readonly cosine: number } | null;
}

/** A way to find the passages that join two notes. `a` is the lower index. */
export type Matcher = (floor: Floor, a: number, b: number) => Match[];

/** It holds by its meaning alone. */
export function isEcho({ strength }: Match): boolean {
  return strength < BRIDGE.specific;
}

/** The passages that share most words and links, unless the model finds that they share nothing else. */
export const bridgeMatches: Matcher = (floor, a, b) => {
  const bridge = findBridge(floor, a, b);
  if (!bridge || bridge.strength < BRIDGE.specific || isBareMention(floor, a, b, bridge)) return [];
  const inBridge = (passage: number): boolean => bridge.passages.includes(passage);
  const [closest = null] = closestIn(floor, a, b, inBridge);
  const cosine = closest?.cosine ?? MEANING.usualCosine;
  const hasSharedLink = bridge.strength - bridge.wording >= BRIDGE.specific;
  return cosine < MEANING.copy && (cosine >= MEANING.unrelated || hasSharedLink)
    ? [{ ...bridge, closest }]
    : [];
};

/** The passages with the closest sentences, however few words they share. */
export const echoMatches: Matcher = (floor, a, b) =>
  closestIn(floor, a, b, (passage) => isStatement(floor, passage)).flatMap((closest) => {
    if (closest.cosine < MEANING.echo || closest.cosine >= MEANING.copy) return [];
    const [inA, inB] = closest.sentences;
    const bridge = bridgeBetween(floor, passageOf(floor, a, inA), passageOf(floor, b, inB));
    return bridge && !isBareMention(floor, a, b, bridge) ? [{ ...bridge, closest }] : [];
  });

function passageOf({ firstPassages }: Floor, note: number, { passage }: Sentence): number {
  return (firstPassages[note] ?? 0) + passage;
}

/** Closest first. */
function closestIn(
  floor: Floor,
  a: number,
  b: number,
  isWanted: (passage: number) => boolean,
): NonNullable<Match['closest']>[] {
  const [ofA = [], ofB = []] = [a, b].map((note) =>
    floor.meaning?.sentencesOf(note).filter((sentence) => isWanted(passageOf(floor, note, sentence))),
  );
  return closestPairs(ofA, ofB, ECHOES.compared)
    .map((sentences) => ({ sentences, cosine: denseCosine(sentences[0].vector, sentences[1].vector) }))
    .sort((one, other) => other.cosine - one.cosine);
}

/** One passage names the other note, and they share little but that name. The tidy list has those. */
function isBareMention(floor: Floor, a: number, b: number, { passages: [ofA, ofB] }: Bridge): boolean {
  const name = new Set([...nameIn(floor, a, ofA, b), ...nameIn(floor, b, ofB, a)]);
  return name.size > 0 && (bridgeBetween(floor, ofA, ofB, name)?.strength ?? 0) < BRIDGE.specific;
}

/** The features of the title of `named`, if this passage of `namer` calls it by that. An everyday word is no name. */
function nameIn(floor: Floor, namer: number, passage: number, named: number): number[] {
  const { mentions, titles, features } = floor;
  const isNamed = [true, false].some((isOneWord) => mentionCount(mentions, namer, named, isOneWord) > 0);
  if (!isNamed || hasEverydayName(floor, named)) return [];
  const title = rowOf(titles, named);
  const name = Array.from(title.filter(isContent), (token) => features.firstTerm + termIn(token));
  if (name.some((word) => placeOf(rowOf(features.ofPassage, passage), word) < 0)) return [];
  forPhrases(title, (key) => {
    const phrase = featureOfPhrase(features, key);
    if (phrase >= 0) name.push(phrase);
  });
  return name;
}
