import memoize from 'memoize';
import { join } from 'node:path';
import type { ConflictVerdict } from '../../contract/tidy.ts';
import { findConflicts, findConflictsInNotes, type Conflict } from '../../floor/truth/conflicts.ts';
import type { Statement as Said } from '../../floor/truth/statements.ts';
import { conflictVerdicts } from '../../journal/sleep/conflict-verdicts.ts';
import { digest } from '../../notes/files/note-file.ts';
import { claudeHomeOf } from '../../notes/instructions.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { archive } from './archive.ts';
import { choice, replaceStatement, type Draft } from './changes.ts';
import type { Candidate, Finder, Finding } from './finding.ts';
import {
  inEachFolder,
  instructionsIn,
  isClaudeMemory,
  isMemory,
  isWholePoint,
  placed,
  statementsIn,
} from './statements.ts';

const DIFFERENCES: Record<Conflict['kind'], string> = {
  negation: 'One says yes where the other says no.',
  number: 'They give different numbers.',
  choice: 'They make different choices.',
};

const VERDICTS: Record<ConflictVerdict, string> = {
  change: 'Your model reads it as a change over time.',
  contradiction: 'Your model reads it as a contradiction.',
  compatible: 'Your model thinks that both can hold.',
};

const conflictsAmong = memoize(
  (statements: readonly Said[], areMemories: boolean): Conflict[] =>
    (areMemories ? findConflicts : findConflictsInNotes)(statements),
  { cache: new WeakMap() },
);

/** Those within one folder. A rule that differs between two projects is no conflict. */
export function conflictsIn(folder: OpenFolder): Conflict[] {
  return conflictsAmong(statementsIn(folder), isMemory(folder));
}

/** What a model's verdict is stored under. It holds no words. */
export function verdictKeyOf(grounds: string): string {
  return digest(grounds);
}

export const findConflictItems: Finder = async (folders, work, context) => {
  const verdicts = conflictVerdicts(context.journal);
  const instructionsOf = memoize((home: string) => instructionsIn(context, home));
  const lists = await inEachFolder(folders, work, (folder): Candidate[] => {
    const home = claudeHomeOf(folder.root);
    const instructions = isClaudeMemory(folder) ? instructionsOf(home) : [];
    const candidate = (sides: readonly Said[], score: number, confirm: () => Finding): Candidate => ({
      folder,
      subjects: [...new Set(sides.map(({ note }) => note.path))].map((path) => ({ folder, path })),
      score,
      confirm,
    });
    return [
      ...conflictsIn(folder).map((each) =>
        candidate(each.sides, each.score, () => between(folder, each, verdicts)),
      ),
      ...(instructions.length === 0 ? [] : findConflicts(statementsIn(folder), instructions)).map(
        ({ sides: [rule, own], score }) => candidate([own], score, () => against(folder, own, rule, home)),
      ),
    ];
  });
  return lists.flat();
};

function between(
  folder: OpenFolder,
  { sides, kind }: Conflict,
  verdicts: ReadonlyMap<string, ConflictVerdict>,
): Finding {
  const writtenMs = ({ note, passage }: Said): number =>
    folder.reading.writtenMsAt(note.path, passage.line) ?? 0;
  const [first, second] = writtenMs(sides[0]) > writtenMs(sides[1]) ? sides : [sides[1], sides[0]];
  const grounds = JSON.stringify([first.text, second.text].sort());
  const verdict = verdicts.get(verdictKeyOf(grounds));
  return {
    notes: [...new Set([first.note.path, second.note.path])].map((path) => ({ folder, path })),
    why: [DIFFERENCES[kind], ...(verdict ? [VERDICTS[verdict]] : []), 'Are both still true?'].join(' '),
    grounds,
    evidence: [placed(folder, first), placed(folder, second)],
    choices: [
      ...choice('first', 'The first replaces the second', supersede(folder, second, first)),
      ...choice('second', 'The second replaces the first', supersede(folder, first, second)),
      ...choice('both', 'Both are true'),
    ],
  };
}

function supersede(folder: OpenFolder, old: Said, by: Said): Draft {
  const [from, to] = [placed(folder, old), placed(folder, by)];
  if (isWholePoint(folder, old)) return archive([from], to);
  if (old.note === by.note) return replaceStatement(from, null);
  return replaceStatement(from, to) ?? replaceStatement(from, by.text);
}

/** Lull never takes a line out of the user's own instructions, so only the memory can give way. */
function against(folder: OpenFolder, own: Said, rule: Said, home: string): Finding {
  const statement = placed(folder, own);
  const place = `${join(home, rule.note.path)}:${rule.passage.line}`;
  const removal = isWholePoint(folder, own) ? archive([statement]) : replaceStatement(statement, null);
  return {
    notes: [statement],
    why: `Your global instructions say “${rule.text}” (${place}). Is this an exception, or out of date?`,
    grounds: JSON.stringify([rule.text, own.text]),
    evidence: [statement],
    choices: [
      ...choice('global', 'The instructions replace it', removal),
      ...choice('both', 'It is an exception'),
    ],
  };
}
