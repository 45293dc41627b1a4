import { findTwinMemories } from '../../floor/truth/twins.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { conflictsIn } from './conflicts.ts';
import type { Candidate } from './finding.ts';
import { twinChoices } from './merge-twins.ts';
import { isMemory, placed, statementsIn } from './statements.ts';

/**
 * Adds the memories that say the same in other words to the twins that were found `byText`, and takes out any two
 * that are in conflict: they are nearly the same text, and say the opposite.
 */
export function withTwinMemories(folder: OpenFolder, byText: readonly Candidate[]): readonly Candidate[] {
  if (!isMemory(folder)) return byText;
  const keyOf = (places: readonly { path: string }[]): string =>
    JSON.stringify(places.map(({ path }) => path).sort());
  const inConflict = new Set(conflictsIn(folder).map(({ sides }) => keyOf(sides.map(({ note }) => note))));
  const groupOf = new Map(
    byText.flatMap((group) => group.subjects.map(({ path }) => [path, group] as const)),
  );
  const byMeaning = findTwinMemories(statementsIn(folder)).flatMap(({ sides, score }): Candidate[] => {
    const [a, b] = sides;
    if (groupOf.has(a.note.path) && groupOf.get(a.note.path) === groupOf.get(b.note.path)) return [];
    const notes = sides.map((side) => placed(folder, side));
    const confirm: Candidate['confirm'] = () => ({
      notes,
      why: `“${a.note.title}” and “${b.note.title}” seem to say the same.`,
      grounds: [a.note.contentHash, b.note.contentHash].sort().join(),
      evidence: notes,
      choices: twinChoices(notes),
    });
    return [{ folder, subjects: notes, score, confirm }];
  });
  return [...byText, ...byMeaning].filter(({ subjects }) => !inConflict.has(keyOf(subjects)));
}
