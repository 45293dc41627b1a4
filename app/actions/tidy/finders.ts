import type { Note } from '../../contract/graph.ts';
import type { TidyType } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import { findTwins } from '../../floor/tidy/twins.ts';
import { findUnwritten } from '../../floor/tidy/unwritten.ts';
import { floorOf } from '../dream/pools.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { findConflictItems } from './conflicts.ts';
import type { Candidate, Finder } from './finding.ts';
import { findDeadEntries, findUnindexed } from './index-entries.ts';
import { findLongIndexes } from './long-index.ts';
import { twinChoices } from './merge-twins.ts';
import { findMentionItems } from './mentions.ts';
import { findRepeatedItems } from './repeated.ts';
import { withTwinMemories } from './twin-memories.ts';

export const FINDERS: Record<TidyType, Finder> = {
  conflict: findConflictItems,
  repeated: findRepeatedItems,
  unindexed: findUnindexed,
  'dead-entry': findDeadEntries,
  'long-index': findLongIndexes,
  mention: findMentionItems,
  twin: (folders, work) => folders.flatMap((folder) => withTwinMemories(folder, twinItems(folder, work))),
  unwritten: (folders) => folders.flatMap(unwrittenItems),
};

function notesAt({ corpus }: OpenFolder, indexes: Iterable<number>): Note[] {
  return [...indexes].flatMap((index) => corpus.graph.notes[index] ?? []);
}

function twinItems(folder: OpenFolder, work: Work): Candidate[] {
  return findTwins(floorOf(folder, work)).map(({ group, score, isByText, isByName }) => {
    const twins = notesAt(folder, group);
    const hashes = twins.map(({ contentHash }) => contentHash).sort();
    const notes = twins.map(({ path }) => ({ folder, path }));
    const others = twins.length === 2 ? `“${twins[1]?.title}”` : `${twins.length - 1} others`;
    const alike = isByText
      ? 'nearly the same text'
      : isByName
        ? 'the same name, or nearly'
        : 'much in common';
    const why = `“${twins[0]?.title}” and ${others} have ${hashes[0] === hashes.at(-1) ? 'the same text' : alike}.`;
    return {
      folder,
      subjects: notes,
      score,
      confirm: () => ({ notes, why, grounds: hashes.join(), choices: twinChoices(notes) }),
    };
  });
}

function unwrittenItems(folder: OpenFolder): Candidate[] {
  return findUnwritten(folder.corpus).map(({ name, title, linkers }) => ({
    folder,
    // One more link to the page does not make it another item.
    subjects: [],
    score: linkers.size,
    confirm: () => ({
      notes: notesAt(folder, linkers).map(({ path }) => ({ folder, path })),
      why: `${linkers.size} notes link to “${title}”.`,
      grounds: name,
      choices: [],
    }),
  }));
}
