import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../app/contract/random.ts';
import { receiptsSchema } from '../../app/contract/resonance.ts';
import { drawStart } from '../../app/floor/candidates/walk.ts';
import { rescore, runEpisode } from '../../app/floor/episode.ts';
import { prepareFloor } from '../../app/floor/index/floor.ts';
import { corpusOf, dreamAll, markedIn, memoryOf, pairsOf, strangers } from './corpus.ts';

const CHAIN = {
  Bread: 'Flour and water. Dough rises thanks to [[Yeast]]. Bake it hot.',
  Yeast: 'A fungus that eats sugar and brews [[Beer]].',
  Beer: 'Malted barley, hops and patience.',
};
const episode = (corpus, memory = {}, seed = 1) => ({
  resonances: runEpisode(prepareFloor(corpus), memoryOf(memory), seededRandom(seed)),
});

/** Pairs of unlinked notes, each with a phrase of its own. */
function couples(count: number) {
  const phrases = Object.values(strangers(count + 900))
    .slice(900)
    .map((text) => text.split(' ').slice(0, 3).join(' '));
  return strangers(
    count * 2,
    (at) => `It is the ${phrases[at >> 1]}, as it was for the ${'y'.repeat(at + 3)}.`,
  );
}

describe('an episode', () => {
  it('joins the ends of a chain, with the sentence round each link', () => {
    const found = rescore(prepareFloor(corpusOf(CHAIN)), [], { from: 'Beer', to: 'Bread' });
    expect(pairsOf(episode(corpusOf(CHAIN)).resonances)).toEqual(['Beer ↔ Bread']);
    expect(found).toMatchObject({ path: ['Beer', 'Yeast', 'Bread'], named: ['Yeast'] });
    expect(found.receipts.hops.map((hop) => [hop.text, markedIn(hop), hop.forward])).toEqual([
      ['A fungus that eats sugar and brews Beer.', ['Beer'], false],
      ['Dough rises thanks to Yeast.', ['Yeast'], false],
    ]);
  });

  it('dreams over a chain of the shortest notes', () => {
    const texts = { A: 'See [[B]].', B: 'Then [[C]].', C: 'The end of it.' };
    expect(pairsOf(episode(corpusOf(texts)).resonances)).toEqual(['A ↔ C']);
  });

  it('asks for more than a bare chain in a large folder', () => {
    expect(episode(corpusOf({ ...CHAIN, ...strangers(200) })).resonances).toEqual([]);
  });

  it.each([{}, { Only: 'One note.' }, { A: '', B: '' }])('finds nothing in %j', (texts) => {
    expect(episode(corpusOf(texts))).toEqual({ resonances: [] });
  });

  it('keeps three, the same under the same random source', () => {
    const corpus = corpusOf(couples(20));
    expect(episode(corpus).resonances).toHaveLength(3);
    expect(episode(corpus)).toEqual(episode(corpus));
    expect(episode(corpus, {}, 2)).not.toEqual(episode(corpus));
  });

  it('never finds a known pair again, in either order', () => {
    expect(episode(corpusOf(CHAIN), { known: [{ from: 'Bread', to: 'Beer' }] }).resonances).toEqual([]);
    expect(episode(corpusOf(CHAIN), { known: [{ from: 'Beer', to: 'Bread' }] }).resonances).toEqual([]);
  });

  it('rests a note that was shown six times', () => {
    expect(episode(corpusOf(CHAIN), { showings: new Map([['Beer', 6]]) }).resonances).toEqual([]);
  });

  it('carries activation over a promoted pair, which is no link in the path', () => {
    const corpus = corpusOf({ ...CHAIN, Yeast: 'A fungus that eats sugar.' });
    expect(episode(corpus).resonances).toEqual([]);
    const { resonances } = episode(corpus, { promoted: [{ from: 'Yeast', to: 'Beer' }] });
    expect(pairsOf(resonances)).toEqual(['Beer ↔ Bread']);
    expect(resonances[0].path).toEqual([]);
    expect(resonances[0].receipts.why).toContain('you promoted');
  });

  it('draws every note as a start, and those with few links more often', () => {
    const floor = prepareFloor(
      corpusOf({
        ...strangers(4, (at) => (at > 0 ? 'as in [[Stranger 0]]' : '')),
        Alone: CHAIN.Beer + CHAIN.Bread,
      }),
    );
    const random = seededRandom(1);
    const draws = Map.groupBy(
      Array.from({ length: 3000 }, () => drawStart(floor, random)),
      (note) => note,
    );
    expect(draws.size).toBe(5);
    expect(draws.get(floor.indexByPath.get('Alone')).length).toBeGreaterThan(
      1.5 * draws.get(floor.indexByPath.get('Stranger 0')).length,
    );
  });
});

describe('scoring a waiting pair again', () => {
  it.each([
    ['linked', { ...CHAIN, Beer: `${CHAIN.Beer} Liquid [[Bread]].` }],
    ['gone', { Bread: CHAIN.Bread, Yeast: CHAIN.Yeast }],
    ['without its evidence', { ...CHAIN, Yeast: 'A fungus.' }],
  ])('gives nothing once it is %s', (_, texts) => {
    expect(rescore(prepareFloor(corpusOf(texts)), [], { from: 'Bread', to: 'Beer' })).toBeNull();
  });
});

describe('in any folder', () => {
  const titles = ['Ash', 'Birch', 'Cedar', 'Damson', 'Elder', 'Fig tree', 'Gum', 'Hazel'];
  const piece = fc.constantFrom(
    ...titles.flatMap((title) => [`[[${title}]]`, title]),
    ...'bark root sap leaf canopy graft prune the of . , 🌳 森林 İ #wood [[unwritten]] https://example.org/a'.split(
      ' ',
    ),
    ...Object.values(strangers(6)),
  );
  const text = fc.array(
    fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(' ')),
    { maxLength: 3 },
  );
  const folder = fc.dictionary(
    fc.constantFrom(...titles),
    text.map((lines) => lines.join('\n')),
    { minKeys: 3 },
  );

  it('every pair is new and unlinked, and every receipt is really in the notes', () => {
    let checked = 0;
    const holds = (texts: Record<string, string>) => {
      const corpus = corpusOf(texts);
      const floor = prepareFloor(corpus);
      const linksTo = (a: string, b: string) => texts[a].includes(`[[${b}]]`);
      const within = (from: string, hops: number): string[] =>
        hops === 0
          ? [from]
          : [
              ...new Set(
                within(from, hops - 1).flatMap((a) =>
                  Object.keys(texts).filter((b) => a === b || linksTo(a, b) || linksTo(b, a)),
                ),
              ),
            ];
      const expectQuoted = (quote, path: string) => {
        const passage = corpus
          .passagesOf(floor.indexByPath.get(path))
          .find(({ line }) => line === quote.line);
        expect(passage.text).toContain(quote.text);
        expect(quote.text.length).toBeLessThanOrEqual(300);
        expect(quote.text.isWellFormed()).toBe(true);
        const edges = [0, ...quote.marks.flat(), quote.text.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      };
      const { resonances } = dreamAll(corpus);
      expect(new Set(pairsOf(resonances)).size).toBe(resonances.length);
      for (const { from, to, path, score, receipts } of resonances) {
        checked++;
        expect(within(from, 1)).not.toContain(to);
        expect(within(from, path.length > 0 ? path.length - 2 : titles.length)).not.toContain(to);
        expect(rescore(floor, [], { from: to, to: from }).score).toBe(score);
        expect(score).toBeLessThan(1);
        expect(receiptsSchema.parse(receipts).evidence).not.toEqual([]);
        expectQuoted(receipts.fromQuote, from);
        expectQuoted(receipts.toQuote, to);
        for (const [at, hop] of receipts.hops.entries()) {
          const [writer, target] = hop.forward ? [path[at], path[at + 1]] : [path[at + 1], path[at]];
          expectQuoted(hop, writer);
          expect(markedIn(hop)).toEqual([target]);
          expect(linksTo(writer, target)).toBe(true);
        }
      }
    };
    fc.assert(fc.property(folder, holds), { seed: 4, numRuns: 120 });
    expect(checked).toBeGreaterThan(100);
  });
});
