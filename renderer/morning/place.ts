import type { Morning } from '../../app/contract/fragment.ts';
import { isWaiting } from './use-morning.ts';

/** Where the reader is. Only they move it: the morning may change around it, and the date may pass. */
export interface Place {
  readonly date: string;
  /** The card in view, or null at the morning's end. */
  readonly id: number | null;
  /** The cards that came before it when it was turned to. */
  readonly earlierIds: readonly number[];
}

export function placeAt({ date, fragments }: Morning, id: number | null): Place {
  const ids = fragments.map((fragment) => fragment.id);
  return { date, id, earlierIds: id === null ? ids : ids.slice(0, ids.indexOf(id)) };
}

/** The morning's cards in order, with the one in view where it was if the morning has dropped it. */
export function idsAround({ fragments }: Morning, { id, earlierIds }: Place): number[] {
  const ids = fragments.map((fragment) => fragment.id);
  if (id === null || ids.includes(id)) return ids;
  return ids.toSpliced(ids.findLastIndex((each) => earlierIds.includes(each)) + 1, 0, id);
}

/** The first card that awaits an answer, among `ids` if they are given. Null, the end, if there is none. */
export function firstWaiting(morning: Morning, ids?: readonly number[]): number | null {
  return (
    morning.fragments.find((each) => (ids?.includes(each.id) ?? true) && isWaiting(morning, each))?.id ?? null
  );
}
