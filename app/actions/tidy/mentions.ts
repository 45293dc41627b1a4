import memoize from 'memoize';
import QuickLRU from 'quick-lru';
import { ellipsesOf } from '../../contract/resonance.ts';
import { spanAround, toQuote } from '../../floor/explain/quote.ts';
import { pathOf, type Floor } from '../../floor/index/floor.ts';
import { mentionsIn, scorePairs, type Mention } from '../../floor/tidy/mentions.ts';
import type { Linker } from '../../notes/edit/link-in-place.ts';
import { pace } from '../../notes/files/pace.ts';
import { rowOf } from '../../text/sparse-rows.ts';
import { floorOf } from '../dream/pools.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import type { Change, Finder, Finding, Place } from './finding.ts';

/** Of the places where a note uses a name, this many are tried for a link. */
const OCCURRENCES_TRIED = 5;
const CACHED_FILES = 200;

interface Source {
  readonly folder: OpenFolder;
  readonly floor: Floor;
  readonly linkerFor: (path: string) => Linker;
}

export const findMentionItems: Finder = async (folders, work, _context, isWanted) => {
  const candidates = [];
  for (const folder of folders) {
    const floor = floorOf(folder, work);
    const { isDue, rest } = pace(work, 'Finding mentions');
    const subjectsOf = (notes: readonly number[]): Place[] =>
      notes.map((note) => ({ folder, path: pathOf(floor, note) }));
    const mayName = (from: number): boolean =>
      !isWanted ||
      rowOf(floor.mentions.named, from).some((to) => isWanted({ folder, subjects: subjectsOf([from, to]) }));
    const mentions = [];
    for (const from of floor.notes.keys()) {
      if (mayName(from)) mentions.push(mentionsIn(floor, from));
      if (isDue()) await rest(from, floor.notes.length);
    }
    const linkerFor = memoize(folder.reading.linkerFor, { cache: new QuickLRU({ maxSize: CACHED_FILES }) });
    candidates.push(
      scorePairs(floor, mentions.flat()).map(({ notes, score, ways }) => ({
        folder,
        subjects: subjectsOf(notes),
        score,
        confirm: () => findingOf({ folder, floor, linkerFor }, ways),
      })),
    );
  }
  return candidates.flat();
};

/** Two notes that name each other are one item, since one link joins them. */
function findingOf(source: Source, ways: readonly Mention[]): Finding | null {
  const { folder, floor } = source;
  const linkable = ways.flatMap((mention) => {
    const change = firstLink(source, mention);
    return change ? { ...mention, change } : [];
  });
  if (!linkable[0]) return null;
  const { from, to, change } = linkable[0];
  const sentences = linkable.map(({ change: { before, removed, after } }) => before + removed + after);
  return {
    notes: [from, to].map((note) => ({ folder, path: pathOf(floor, note) })),
    why: `“${floor.notes[from]?.title}” names “${floor.notes[to]?.title}”.`,
    grounds: sentences.sort().join('\n'),
    choices: [{ name: 'link', label: 'Link', changes: [change] }],
  };
}

/** The link at the first of a mention's places that can take one. */
function firstLink({ folder, floor, linkerFor }: Source, { from, to, occurrences }: Mention): Change | null {
  const path = pathOf(floor, from);
  for (const { passageAt, start, end } of occurrences.slice(0, OCCURRENCES_TRIED)) {
    const passage = floor.passagesOf(from)[passageAt];
    const replacement = passage && linkerFor(path)({ passage, start, end, to: pathOf(floor, to) });
    if (!replacement) continue;
    const sentence = spanAround(passage.text, [{ start, end, weight: 1 }], 'sentence');
    const [opening, closing] = ellipsesOf(toQuote({ passage, marks: [], ...sentence }));
    const before = opening + passage.text.slice(sentence.start, start).trimStart();
    const after = passage.text.slice(end, sentence.end).trimEnd() + closing;
    const beforeHash = floor.notes[from]?.contentHash ?? '';
    return { folder, path, action: 'edit', beforeHash, before, after, ...replacement };
  }
  return null;
}
