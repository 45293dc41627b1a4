import { joinedNotes, notesInRole } from '../../contract/fragment.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { promotedIds, readCardNotes } from '../../journal/cards/fragments.ts';
import type { Context } from '../context.ts';
import { neighboursIn } from './links.ts';
import { lookAtNotes } from './look.ts';
import type { OpenFolder } from './open-folder.ts';

/** More links than these to each note would hide the promoted pairs. */
const LINKS_PER_NOTE = 2;

/** The user's own links round the latest promotions, with the notes that they pass through. */
export function surroundings(
  context: Context,
  { limit }: Input<'surroundings'>,
  work: Work,
): Promise<Output<'surroundings'>> {
  const { journal } = context;
  const look = (folders: readonly OpenFolder[]): Output<'surroundings'> => {
    const fragments = readCardNotes(journal, promotedIds(journal, context.folders).slice(0, limit));
    return folders.map((folder) => {
      const pathsOf = (notes: readonly { folder: string; path: string }[]): string[] =>
        notes.flatMap((note) => (note.folder === folder.root ? note.path : []));
      const chains = fragments.map((fragment) => pathsOf(notesInRole(fragment, 'path')));
      return around(folder, new Set(pathsOf(fragments.flatMap(joinedNotes))), chains);
    });
  };
  return lookAtNotes(context, [], work, look, (found) =>
    found.flatMap(({ folder, notes }) => notes.map(({ path }) => ({ folder, path }))),
  );
}

/** `chains` are the paths that the cards showed. */
function around(
  { root, corpus: { graph }, reading }: OpenFolder,
  promoted: ReadonlySet<string>,
  chains: readonly (readonly string[])[],
): Output<'surroundings'>[number] {
  const neighbours = neighboursIn(graph);
  const indexes = new Set(graph.notes.flatMap(({ path, role }) => (role === 'index' ? path : [])));
  const shared = new Map<string, number>();
  for (const path of promoted) {
    for (const other of neighbours.get(path) ?? []) shared.set(other, (shared.get(other) ?? 0) + 1);
  }
  const onChain = new Set(chains.flat());
  /** A note that is on the map anyway comes first, and then one that joins several there without linking to all. */
  const worth = (path: string): number =>
    Number(promoted.has(path) || onChain.has(path)) * promoted.size +
    ((shared.get(path) ?? 0) - 0.9) / Math.sqrt(neighbours.get(path)?.size ?? 1);

  const links = new Map<string, [string, string]>();
  const add = (from: string, to: string): unknown =>
    neighbours.get(from)?.has(to) && links.set([from, to].sort().join('\0'), [from, to]);
  for (const chain of chains) chain.forEach((path, at) => add(path, chain[at + 1] ?? ''));
  for (const path of promoted) {
    const best = [...(neighbours.get(path) ?? [])]
      .filter((other) => !indexes.has(other))
      .sort((one, other) => worth(other) - worth(one));
    for (const other of best.slice(0, LINKS_PER_NOTE)) add(path, other);
  }
  const notes = [...new Set([...links.values()].flat())].map((path) => ({
    path,
    title: reading.titleOf(path) ?? '',
  }));
  return { folder: root, notes, links: [...links.values()] };
}
