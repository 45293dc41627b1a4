import { createContext } from 'react';
import { joinedNotes, notesInRole, type Fragment } from '../../app/contract/fragment.ts';
import type { Spread } from '../reader/reader.tsx';

/** Opens the reader at one of the card's spreads. */
export const ReadSpread = createContext<(index: number) => void>(() => undefined);

/** What there is to read of a card: its quoted notes, and then each note between them, at a link of the path. */
export function spreadsOf(fragment: Fragment): Spread[] {
  const [path, hops] = [notesInRole(fragment, 'path'), notesInRole(fragment, 'hop')];
  const between = path.slice(1, -1).map((note) => ({
    name: note.title,
    places: [hops.find(({ id }) => id === note.id) ?? note],
  }));
  return [{ name: 'The passages', places: joinedNotes(fragment) }, ...between];
}
