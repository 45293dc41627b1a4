import type { Work } from '../contract/work.ts';
import { prepareFloor, type Floor } from '../floor/index/floor.ts';
import type { OpenFolder } from './open-folder.ts';

const prepared = new WeakMap<OpenFolder, Floor>();

/** Preparing reads every note's words, so it is done only when needed and once for each reading. */
export function floorOf(folder: OpenFolder, work: Work): Floor {
  const floor = prepared.get(folder) ?? prepareFloor(folder.corpus, work.report);
  prepared.set(folder, floor);
  return floor;
}
