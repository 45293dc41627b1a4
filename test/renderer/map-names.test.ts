import { describe, expect, it } from 'vitest';
import { NAME_BELOW_PX, placeNames, shortName } from '../../renderer/history/map-names.ts';

const star = (x: number, y: number, prefersAbove = false) => ({ x, y, prefersAbove, title: 'Bus bunching' });
const offsetsOf = (stars: ReturnType<typeof star>[]) => {
  const offsets = placeNames(stars);
  return stars.map((each) => offsets.get(each));
};

describe('the names on the map', () => {
  it('take their preferred side where there is room', () => {
    expect(offsetsOf([star(0, 0), star(300, 0, true)])).toEqual([NAME_BELOW_PX, -NAME_BELOW_PX]);
  });

  it('change sides, and then give way, rather than touch', () => {
    expect(offsetsOf([star(0, 0), star(20, 0), star(40, 0)])).toEqual([
      NAME_BELOW_PX,
      -NAME_BELOW_PX,
      undefined,
    ]);
  });

  it('keep off another star', () => {
    expect(offsetsOf([star(0, 0), star(10, NAME_BELOW_PX)])[0]).toBe(-NAME_BELOW_PX);
  });

  it('are shortened between letters', () => {
    expect(shortName('🌙'.repeat(40))).toBe(`${'🌙'.repeat(27)}…`);
  });
});
