import memoize from 'memoize';
import { LullError } from '../../contract/errors.ts';
import type { Destination } from '../dialects/rules.ts';
import { fold, stemOf } from '../files/paths.ts';
import type { NoteFacts } from '../index/entry.ts';
import { unpackPointers } from '../index/packing.ts';
import type { Indexed } from '../index/update.ts';
import type { Resolve } from '../links/resolver.ts';

/** A folder that an edit is drafted in. */
export interface Folder {
  readonly root: string;
  readonly indexed: Indexed;
  readonly resolve: Resolve;
}

/** What a dialect needs to know to spell a link to a note. */
export function destinationOf(folder: Folder, path: string): Destination {
  const { filesByName, prefersWikilinks } = habitsOf(folder.indexed);
  const isUnique = (filesByName.get(fold(stemOf(path))) ?? []).every((file) => file.path === path);
  return { path, title: factsOf(folder, path).title, isUnique, prefersWikilinks };
}

export function factsOf({ indexed }: Folder, path: string): NoteFacts {
  const facts = indexed.entries.get(path)?.facts;
  if (facts?.kind !== 'note') throw new LullError(`${path} is no longer among the notes that Lull reads.`);
  return facts;
}

/** Worked out once for each reading, since the tidy list spells thousands of links. */
const habitsOf = memoize(
  ({ entries, skipped }: Indexed) => {
    const files = [...entries.values(), ...skipped].filter(({ path }) => !path.startsWith('.'));
    const wikilinkLead = entries
      .values()
      .flatMap(({ facts }) => (facts.kind === 'note' ? unpackPointers(facts.pointers) : []))
      .reduce((lead, { kind }) => lead + Number(kind === 'name') - Number(kind === 'path'), 0);
    return {
      filesByName: Map.groupBy(files, ({ path }) => fold(stemOf(path))),
      prefersWikilinks: wikilinkLead > 0,
    };
  },
  { cache: new WeakMap() },
);
