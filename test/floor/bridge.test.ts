import { describe, expect, it } from 'vitest';
import { postingsFor, walkFrom } from '../../app/floor/candidates/walk.ts';
import { rescore } from '../../app/floor/episode.ts';
import { adjacencyOf, prepareFloor } from '../../app/floor/index/floor.ts';
import { nearestTo } from '../../app/floor/index/vectors.ts';
import { findBridge } from '../../app/floor/score/bridge.ts';
import { WALK } from '../../app/floor/weights.ts';
import { corpusOf, markedIn, strangers } from './corpus.ts';

const [KILN_REST, QUAY_REST] = Object.values(strangers(202)).slice(200);
const KILN = 'Glazes craze when they are quenched, as potters mutter.';
const QUAY = 'Mooring cleats craze when they are quenched, as bosuns warn.';

const floorOf = (kiln: string, quay: string, rest = {}) =>
  prepareFloor(
    corpusOf({ ...strangers(100), Kiln: `${KILN_REST}\n${kiln}`, Quay: `${QUAY_REST}\n${quay}`, ...rest }),
  );
function strengthOf(kiln: string, quay = QUAY, rest = {}) {
  const floor = floorOf(kiln, quay, rest);
  return findBridge(floor, floor.indexByPath.get('Kiln'), floor.indexByPath.get('Quay'))?.strength ?? 0;
}
const cardOf = (kiln: string, quay: string, rest = {}) =>
  rescore(floorOf(kiln, quay, rest), [], { from: 'Kiln', to: 'Quay' });
/** Notes that each hold this, beside words of their own. */
const crowd = (count: number, text: string) =>
  strangers(100, (at) => (at < count ? `${'y'.repeat(at + 3)}, ${text}, ${'w'.repeat(at + 3)}` : ''));

const like = (name: string, rest: string) =>
  Array.from({ length: 12 }, (_, at) => [`${name} ${at}`, `${rest} ${'y'.repeat(at + 3)}${name}`]);
/** Notes that are more like one of the two than the other is, which makes the pair far. */
const LIKE_EACH = Object.fromEntries([...like('Pot', KILN_REST), ...like('Pier', QUAY_REST)]);

describe('two passages', () => {
  it('are closer for three fairly rare words than for one that nothing else has', () => {
    const rest = { ...crowd(4, 'craze'), Smithy: 'Quenched blades.', Forge: 'Brittle, quenched.' };
    expect(
      strengthOf('Brittle glazes craze when quenched.', 'Quenched cleats craze, brittle.', rest),
    ).toBeGreaterThan(
      2 * strengthOf('Matte glazes spall when overfired.', 'Galvanised cleats spall, pitted.', rest),
    );
  });

  it.each([
    ['says the word twice', 'Glazes craze when quenched, potters mutter; how they craze.'],
    ['stands in a note that comes back to it', `${KILN}\nSlips craze too.\nEnamels craze.`],
  ])('are closer where one %s', (_, kiln) => {
    expect(strengthOf(kiln)).toBeGreaterThan(strengthOf(KILN));
  });

  it.each([
    [
      'says much else',
      'Glazes craze when quenched, potters mutter, wedging porcelain beside clattering treadles.',
    ],
    ['only leads up to its point', 'Glazes craze when quenched, potters mutter:'],
  ])('are less close where one %s', (_, kiln) => {
    expect(strengthOf(kiln)).toBeLessThan(0.9 * strengthOf(KILN));
  });

  it('share a word that one of them writes as a link', () => {
    expect(strengthOf('Glazes [[craze]] when [[quenched]], potters mutter.')).toBeGreaterThan(
      strengthOf(KILN) / 2,
    );
  });

  it('share less in a stock phrase of the folder than in the same two words apart', () => {
    const [kiln, quay] = [
      'Glazes suffer thermal fatigue, potters mutter.',
      'Bosuns dread thermal fatigue in cleats.',
    ];
    expect(strengthOf(kiln, quay, crowd(10, 'thermal fatigue'))).toBeLessThan(
      0.7 * strengthOf(kiln, quay, crowd(10, 'thermal, fatigue')),
    );
  });

  it('share little in the words of a label', () => {
    const lines = (before: string) =>
      ['Glazes craze, potters mutter.', 'Cleats corrode, bosuns warn.'].map((line) => `${before} ${line}`);
    const labelled = strangers(100, (at) => (at < 4 ? `[[pending chore]] ${'y'.repeat(at + 3)}` : ''));
    const [kiln, quay] = lines('[[pending chore]]');
    const [plainKiln, plainQuay] = lines('Pending chore,');
    expect(strengthOf(kiln, quay, labelled)).toBeLessThan(
      strengthOf(plainKiln, plainQuay, crowd(4, 'pending chore')),
    );
  });

  it('are no bridge where one is the other reworded round its links', () => {
    const claim = 'a [[salt glaze]] sealing [[stoneware]] against [[brine]] and [[frost]]';
    expect(strengthOf(`This chapter treats ${claim}.`, `My lecture treats ${claim}.`)).toBe(0);
  });

  it('light each other up, though each note is more like many others', () => {
    const floor = floorOf(KILN, QUAY, LIKE_EACH);
    const [kiln, quay] = [floor.indexByPath.get('Kiln'), floor.indexByPath.get('Quay')];
    const postings = postingsFor(floor, [kiln]);
    const nearest = nearestTo(floor, postings.ofTerms, kiln, WALK.byCosine, () => true);
    expect(nearest.map(({ item }) => item)).not.toContain(quay);
    expect(walkFrom(floor, adjacencyOf(floor, []), postings, kiln)).toContain(quay);
  });
});

describe('a card', () => {
  it('is less news where the two titles share a word, unless many titles have it', () => {
    const scoreOf = (from: string, to: string, prefix = 'Stranger') => {
      const rest = Object.values(strangers(100)).map((text, at) => [
        `${at < 50 ? prefix : 'Other'} ${at}`,
        text,
      ]);
      const texts = {
        ...Object.fromEntries(rest),
        [from]: `${KILN_REST}\nAs they say, ${KILN} [[annealing]]`,
        [to]: `${QUAY_REST}\n${QUAY} So [[annealing]] it is.`,
      };
      return rescore(prepareFloor(corpusOf(texts)), [], { from, to }).score;
    };
    const apart = scoreOf('Truro kiln', 'Penzance quay');
    expect(scoreOf('Penzance kiln', 'Penzance quay')).toBeLessThan(0.8 * apart);
    expect(scoreOf('Memo kiln', 'Memo quay', 'Memo')).toBeGreaterThan(0.9 * apart);
  });

  it.each([
    ['salt-glaze', '“salt glaze”'],
    ['Qm-xTfRw', 'the same page'],
  ])('calls the source at /%s %s', (slug, name) => {
    const { receipts } = cardOf(`${KILN} https://example.org/${slug}`, `${QUAY} https://example.org/${slug}`);
    expect(receipts.why).toContain(`Both cite ${name} at example.org`);
  });

  it('keeps a further shared neighbour apart from the link that it quotes', () => {
    const rest = { Annealing: 'Slow cooling.', Harbour: 'See [[Kiln]] and [[Quay]].' };
    const { receipts } = cardOf(
      'All the potters that I know swear by [[Annealing]].',
      'Bosuns have always had a distrust of [[Annealing]].',
      rest,
    );
    expect(receipts.why).toBe('Both link to “Annealing”; “Harbour” is linked with both.');
  });

  it('names a shared word once, and not after the link that holds it', () => {
    const { receipts } = cardOf(
      'Glazes craze without [[annealing]]; crazed rims cut lips.',
      'Unless bosuns anneal them, cleats go crazing: see [[annealing]].',
    );
    expect(markedIn(receipts.toQuote)).toContain('anneal');
    expect(receipts.why).toBe(
      'Both point to an unwritten note, “annealing”, and they share the word “craze”.',
    );
  });
});
