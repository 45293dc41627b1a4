import { expect, test } from 'vitest';
import { DAY_MS } from '../../../app/contract/dates.ts';
import { seededRandom } from '../../../app/contract/random.ts';
import { createComparer } from '../../../app/sleep/cycle/similarity.ts';
import { takeSnapshot } from '../../../app/sleep/cycle/snapshot.ts';
import { dealHand, dealRound, gatherMaterial } from '../../../app/sleep/onset/material.ts';
import { corpusOf } from '../../floor/corpus.ts';
import { coin } from '../support/scripted-model.ts';

const NOTES = 300;
const textOf = (age: number) =>
  `The ${coin(1000 + age)} by the ${coin(2000 + age)} is not what it used to be.`;
const ages = (snippets) => snippets.map(({ ageDays }) => ageDays);
const felt = (age: number, pleasure: number, intensity = 0.9) => ({
  passage: textOf(age),
  intensity,
  mood: { pleasure, arousal: 0.6, dominance: 0 },
});

/** A note for each age in days. */
function sleeperOver(remembered = {}, extra = {}) {
  const all = Array.from({ length: NOTES }, (_, age) => age);
  const corpus = corpusOf(
    Object.fromEntries(all.map((age) => [`n${age}`, `${textOf(age)}\n${extra[age] ?? ''}`])),
    Object.fromEntries(all.map((age) => [`n${age}`, { writtenMs: -age * DAY_MS }])),
  );
  const random = seededRandom(1);
  const memory = { felt: [], farPairs: [], wanted: [], isMemory: () => true, ...remembered };
  const snapshot = takeSnapshot(corpus, memory, { random, nowMs: 0 });
  const model = { embed: async () => null };
  const compare = createComparer(snapshot.vocabulary);
  return { snapshot, random, model, compare, now: () => 0, notebook: { thoughts: () => [] } };
}

test('the pools hold the 200 newest snippets, the 20 oldest notes, and what was felt at 0.7 or more', () => {
  const material = gatherMaterial(sleeperOver({ felt: [felt(250, -0.6, 0.7), felt(251, -0.6, 0.69)] }));
  expect(ages(material.recent)).toEqual([...Array(200).keys()]);
  expect(ages(material.fading)).toEqual([...Array(20).keys()].map((at) => NOTES - 1 - at));
  expect(ages(material.salient)).toEqual([250]);
});

test('where nothing was felt, the notes that others link to are salient', () => {
  expect(ages(gatherMaterial(sleeperOver({}, { 1: '[[n250]]' })).salient)).toEqual([250]);
});

test('a mood draws the passages that share it', () => {
  const phase = sleeperOver({ felt: [felt(100, -0.6, 0.5), felt(101, 0.6, 0.5)] });
  const material = gatherMaterial(phase);
  const timesDealt = (selection) => {
    const dealt = Array.from({ length: 20 }, () => ages(dealHand(material, selection, phase.random))).flat();
    return [100, 101].map((age) => dealt.filter((other) => other === age).length > 10);
  };
  expect(timesDealt('threat')).toEqual([true, false]);
  expect(timesDealt('opportunity')).toEqual([false, true]);
  expect(timesDealt('broad')).toEqual([false, false]);
});

test('a round has a far resonance, and no snippet twice', async () => {
  const source = (age: number) => ({ path: `n${age}`, title: `n${age}`, quote: textOf(age) });
  const phase = sleeperOver({ farPairs: [[source(230), source(240)]] });
  const pairs = await dealRound(phase, gatherMaterial(phase), 'broad');
  expect(ages(pairs[0])).toEqual([230, 240]);
  expect(new Set(pairs.flat()).size).toBe(8);
});
