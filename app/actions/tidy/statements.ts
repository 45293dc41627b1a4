import memoize from 'memoize';
import { isAgentDialect } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { ELABORATION } from '../../floor/truth/english.ts';
import * as truth from '../../floor/truth/statements.ts';
import { digest } from '../../notes/files/note-file.ts';
import { pace } from '../../notes/files/pace.ts';
import { readInstructions } from '../../notes/instructions.ts';
import type { Context } from '../context.ts';
import { exclusionsOf, type OpenFolder } from '../read/open-folder.ts';
import type { Statement } from './finding.ts';

// What the finders of conflicts, repeated lessons and twins share.

export const isMemory = ({ corpus }: OpenFolder): boolean => isAgentDialect(corpus.graph.dialect);
export const isClaudeMemory = ({ corpus }: OpenFolder): boolean => corpus.graph.dialect === 'claude-memory';

/** Changes with a memory's notes, their vectors and the passages that are withheld from them. */
export const statementsVersionOf = memoize(
  ({ version, corpus, reading }: OpenFolder): string =>
    digest([version(), ...corpus.graph.notes.map(({ path }) => reading.versionOf(path))].join()),
  { cache: new WeakMap() },
);

/** By each memory's path. A process may read it several times, and find it as it was. */
const lastFound = new Map<string, { readonly version: string; readonly statements: truth.Statement[] }>();

function statementsOfMemory(folder: OpenFolder): truth.Statement[] {
  const version = statementsVersionOf(folder);
  const last = lastFound.get(folder.root);
  if (last?.version === version) return last.statements;
  const statements = truth.statementsOf(folder.corpus, folder.embeddings());
  lastFound.set(folder.root, { version, statements });
  return statements;
}

/** Read once for all three. Their notes may be those of an earlier reading. */
export const statementsIn = memoize(
  (folder: OpenFolder): truth.Statement[] =>
    isMemory(folder) ? statementsOfMemory(folder) : truth.mainStatementsOf(folder.corpus),
  { cache: new WeakMap() },
);

export function instructionsIn(context: Context, claudeHome: string): truth.Statement[] {
  return readInstructions(claudeHome, exclusionsOf(context)).flatMap(({ note, passages }) =>
    truth.statementsIn(note, passages),
  );
}

/** Goes through the folders, and can be stopped between two. */
export async function inEachFolder<Result>(
  folders: readonly OpenFolder[],
  work: Work,
  find: (folder: OpenFolder) => Result,
): Promise<Result[]> {
  const { isDue, rest } = pace(work, 'Comparing statements');
  const results: Result[] = [];
  for (const folder of folders) {
    results.push(find(folder));
    if (isDue()) await rest(results.length, folders.length);
  }
  return results;
}

export function placed(folder: OpenFolder, { note, passage, text }: truth.Statement): Statement {
  return { folder, path: note.path, line: passage.line, text };
}

/** Whether a memory is there for this statement alone, and so stands or falls with it. */
export function isWholePoint(folder: OpenFolder, { note, isLead, passage }: truth.Statement): boolean {
  if (!isMemory(folder) || !isLead || truth.isLog(note)) return false;
  const { text = '' } = folder.reading.sourceOf(note.path) ?? {};
  const frontmatterLines = /^\ufeff?---[^]*?[\r\n]---/.exec(text)?.[0].split(/\r\n?|\n/).length ?? 0;
  if (passage.line <= frontmatterLines) return true;
  const body = folder.reading
    .passagesAt(note.path)
    .filter(({ line, role }) => line > frontmatterLines && role === 'prose');
  return body[0]?.line === passage.line && (!body[1] || ELABORATION.test(body[1].text));
}
