import { existsSync } from 'node:fs';
import { join } from 'node:path';
import memoize from 'memoize';
import { linksWrittenIn, redirected, type WrittenLink } from '../../notes/edit/written-links.ts';
import { archivePathOf } from '../../notes/files/paths.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { joined, replace, type Draft } from './changes.ts';
import type { Place } from './finding.ts';
import { entryFor, indexOf, INDEX } from './memory-index.ts';

/**
 * Moves memories, of any folders, to their folder's archive. Their entries leave the index. Links to them lead to the
 * `successor` if that is in the same folder, and otherwise become plain words. `rewritten` is a note whose links are
 * left alone, since the same choice gives it a new text.
 */
export function archive(memories: readonly Place[], successor?: Place, rewritten?: Place): Draft {
  return joined(
    [...Map.groupBy(memories, ({ folder }) => folder)].flatMap(([folder, places]) => {
      const paths = [...new Set(places.map(({ path }) => path))];
      const heir = successor?.folder === folder ? successor.path : undefined;
      const linkers = new Set(paths.flatMap((path) => linkersIn(folder).get(path) ?? []));
      if (indexOf(folder)) linkers.add(INDEX);
      for (const path of paths) linkers.delete(path);
      if (rewritten?.folder === folder) linkers.delete(rewritten.path);
      return [
        ...paths.map((path) => move({ folder, path })),
        ...[...linkers].map((path) => follow({ folder, path }, paths, heir)),
      ];
    }),
  );
}

function move({ folder, path }: Place): Draft {
  const source = folder.reading.sourceOf(path);
  // An agent's main file stays, whatever is wrong in it.
  if (!source || path === INDEX) return null;
  let archivedAs = archivePathOf(path);
  for (let copy = 2; existsSync(join(folder.root, archivedAs)); copy++)
    archivedAs = archivePathOf(path, String(copy));
  const nothing = { at: 0, line: 1, before: '', removed: '', inserted: '', after: '' };
  return [{ ...nothing, folder, path, action: 'archive', archivedAs, beforeHash: source.hash }];
}

/** Mends the links of one note to the `archived` ones. */
function follow(place: Place, archived: readonly string[], heir: string | undefined): Draft {
  const { folder, path } = place;
  const source = folder.reading.sourceOf(path);
  if (!source) return null;
  const leadsTo = (link: WrittenLink): string => folder.reading.resolve(link, path)[0] ?? '';
  const index = path === INDEX ? indexOf(folder) : null;
  const entries = index?.entries.filter(({ link }) => archived.includes(leadsTo(link))) ?? [];
  const heirsEntry = index && heir !== undefined && !index.named.has(heir) ? entryFor(index, heir) : null;
  const links = linksWrittenIn(source.text).filter(
    (link) =>
      archived.includes(leadsTo(link)) && !entries.some(({ at, end }) => at <= link.at && link.at < end),
  );
  return joined([
    ...entries.map(({ at, end }, nth) =>
      replace(place, {
        at,
        removed: source.text.slice(at, end),
        inserted: nth === 0 && heirsEntry !== null ? `${heirsEntry}\n` : '',
      }),
    ),
    ...links.map((link) => {
      const inserted = heir === undefined || heir === path ? link.label : redirected(link, path, heir);
      return inserted === link.written
        ? []
        : replace(place, { at: link.at, removed: link.written, inserted });
    }),
  ]);
}

/** The notes that link to each note. */
const linkersIn = memoize(
  ({ corpus: { graph } }: OpenFolder): Map<string, string[]> => {
    const pathAt = (note: number): string => graph.notes[note]?.path ?? '';
    const byTarget = Map.groupBy(graph.links, ({ to }) => pathAt(to));
    return new Map(byTarget.entries().map(([path, links]) => [path, links.map(({ from }) => pathAt(from))]));
  },
  { cache: new WeakMap() },
);
