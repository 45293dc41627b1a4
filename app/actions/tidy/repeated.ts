import { join } from 'node:path';
import { folderNames } from '../../contract/folder-names.ts';
import { findRepeated } from '../../floor/truth/repeated.ts';
import type { Statement as Said } from '../../floor/truth/statements.ts';
import { claudeHomeOf, INSTRUCTIONS } from '../../notes/instructions.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { archive } from './archive.ts';
import { addLine, editableChoice, joined, replaceStatement, type Draft } from './changes.ts';
import type { Candidate, Finder, Finding } from './finding.ts';
import {
  inEachFolder,
  instructionsIn,
  isClaudeMemory,
  isWholePoint,
  placed,
  statementsIn,
} from './statements.ts';

const PROJECTS_NAMED = 4;

interface Copy {
  readonly folder: OpenFolder;
  readonly said: Said;
}

/** Only Claude Code has projects, and instructions that all of them share. */
export const findRepeatedItems: Finder = async (folders, work, context) => {
  const candidates: Candidate[] = [];
  for (const [home, projects] of Map.groupBy(folders.filter(isClaudeMemory), ({ root }) =>
    claudeHomeOf(root),
  )) {
    if (projects.length < 2) continue;
    const statements = await inEachFolder(projects, work, statementsIn);
    const folderOf = new Map(
      projects.flatMap((each) => statementsIn(each).map(({ note }) => [note, each] as const)),
    );
    for (const found of findRepeated(statements, instructionsIn(context, home))) {
      const copies = found.copies.flatMap((said) => {
        const folder = folderOf.get(said.note);
        return folder ? { folder, said } : [];
      });
      const [typical] = copies;
      if (!typical) continue;
      candidates.push({
        folder: typical.folder,
        subjects: copies.map(({ folder, said }) => placed(folder, said)),
        score: found.score,
        confirm: () => findingOf(typical, copies, join(home, INSTRUCTIONS)),
      });
    }
  }
  return candidates;
};

function findingOf(typical: Copy, copies: readonly Copy[], file: string): Finding {
  const evidence = copies.map(({ folder, said }) => placed(folder, said));
  const names = [...folderNames(copies.map(({ folder }) => folder.root)).values()].sort();
  const named = names.slice(0, PROJECTS_NAMED).join(', ') + (names.length > PROJECTS_NAMED ? ', …' : '');
  // Outside backticks, Claude Code would load `@path` as a file.
  const line = `- ${typical.said.text.replace(/(?<!\S)@\S*\w/g, '`$&`')}`;
  const add = (text: string): Draft => addLine(typical.folder, file, text);
  return {
    notes: evidence,
    why: `Learnt in ${names.length} projects: ${named}.`,
    grounds: JSON.stringify(evidence.map(({ text }) => text).sort()),
    evidence,
    choices: [
      ...editableChoice('global', 'Add it to your global instructions', line, (text) => [add(text)]),
      ...editableChoice('global-archive', 'Add it, and archive the copies', line, (text) => [
        add(text),
        removal(copies),
      ]),
    ],
  };
}

/** A memory that says more than the lesson loses only that sentence. */
function removal(copies: readonly Copy[]): Draft {
  const { whole = [], part = [] } = Object.groupBy(copies, ({ folder, said }) =>
    isWholePoint(folder, said) ? 'whole' : 'part',
  );
  return joined([
    archive(whole.map(({ folder, said }) => placed(folder, said))),
    ...part.map(({ folder, said }) => replaceStatement(placed(folder, said), null)),
  ]);
}
