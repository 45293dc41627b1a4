import { describe, expect, it } from 'vitest';
import { prepareFloor } from '../../app/floor/index/floor.ts';
import { findTwins } from '../../app/floor/tidy/twins.ts';
import { corpusOf, dreamAll, strangers } from './corpus.ts';

const OVEN = 'A clay oven keeps its heat for hours, and bakes flatbread, loaves and beans in turn.';
const BOAT = 'Caulk the hull with oakum and pitch before the planks swell in brackish water.';

function twinsIn(texts: Record<string, string>) {
  const floor = prepareFloor(corpusOf(texts));
  return findTwins(floor).map(({ group }) => group.map((note) => floor.notes[note].path));
}

describe('twins', () => {
  it.each([
    ['copies', { Oven: OVEN, Baking: OVEN }],
    ['three copies', { Oven: OVEN, Baking: OVEN, Heat: OVEN }],
    ['near copies', { Oven: `${OVEN}\n${BOAT}`, Baking: `${OVEN}\n${BOAT}\nEnjoy.` }],
    ['namesakes', { Oven: 'Hot box for dough.', ovens: 'They bake dough.' }],
  ])('lists %s, and keeps them out of the morning', (_, texts) => {
    const folder = { ...texts, ...strangers(20) };
    expect(twinsIn(folder)).toEqual([Object.keys(texts).sort()]);
    expect(dreamAll(corpusOf(folder)).resonances).toEqual([]);
  });

  it('does not list notes that hold only a template', () => {
    expect(twinsIn(Object.fromEntries(['A', 'B', 'C', 'D', 'E'].map((title) => [title, OVEN])))).toEqual([]);
  });
});
