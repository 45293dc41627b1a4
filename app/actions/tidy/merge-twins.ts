import { isAgentDialect } from '../../contract/graph.ts';
import { splitFrontmatter } from '../../notes/parse/frontmatter.ts';
import { normalised } from '../../notes/parse/parse-note.ts';
import { archive } from './archive.ts';
import { choice, editableChoice, keepInArchive, replace, type Draft } from './changes.ts';
import type { Choice, Place } from './finding.ts';
import { INDEX } from './memory-index.ts';

/** More than this are one template's, and no one of them stands for the rest. */
const MOST_TWINS = 5;

/** What can be done with memories of one folder that say the same: keep any one, or merge them into the newest. */
export function twinChoices(twins: readonly Place[]): Choice[] {
  const graph = twins[0]?.folder.corpus.graph;
  if (!graph || !isAgentDialect(graph.dialect) || twins.length > MOST_TWINS) return [];
  const notes = graph.notes.filter(({ path }) => twins.some((twin) => twin.path === path));
  // A day's log is a record, and is not replaced by another day's.
  if (notes.some(({ role, path }) => role !== 'note' || path === INDEX)) return [];
  const writtenMs = ({ path }: Place): number => notes.find((note) => note.path === path)?.writtenMs ?? 0;
  const [newest, ...older] = twins.toSorted((a, b) => writtenMs(b) - writtenMs(a));
  return [
    ...(newest ? mergeInto(newest, older) : []),
    ...twins.flatMap((kept, at) =>
      choice(`keep-${at + 1}`, `Keep ${kept.path}`, archive(twins.toSpliced(at, 1), kept)),
    ),
  ];
}

function mergeInto(kept: Place, others: readonly Place[]): Choice[] {
  const [own, ...rest] = [kept, ...others].map(({ folder, path }) =>
    folder.reading.passagesAt(path).some(({ isWithheld }) => isWithheld)
      ? undefined
      : folder.reading.sourceOf(path)?.text,
  );
  if (own === undefined || !rest.every((text) => text !== undefined)) return [];
  return editableChoice('merge', `Merge into ${kept.path}`, merged(own, rest), (text) => [
    ...rewrite(kept, own, text),
    archive(others, kept, kept),
  ]);
}

/** The note, and after it the paragraphs of the others that it lacks. */
function merged(own: string, others: readonly string[]): string {
  const paragraphsOf = (text: string): string[] =>
    splitFrontmatter(normalised(text))
      .body.match(/^(```|~~~)[^]*?^\1.*|(?:^.*\S.*\n?)+/gm)
      ?.map((each) => each.trimEnd()) ?? [];
  const added = new Set(others.flatMap(paragraphsOf)).difference(new Set(paragraphsOf(own)));
  return `${[
    own
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n')
      .trimEnd(),
    ...added,
  ].join('\n\n')}\n`;
}

/** Gives a note a new text by replacing only the lines from the first that differs. */
function rewrite(note: Place, old: string, text: string): Draft[] {
  const oldLines = old.split(/(?<=\n|\r(?!\n)|^\ufeff)/);
  const newLines = [
    ...(old.startsWith('\ufeff') ? ['\ufeff'] : []),
    ...`${text.trimEnd()}\n`.split(/(?<=\n)/),
  ];
  const differs = oldLines.findIndex((line, at) => line.replace(/\r\n?/, '\n') !== newLines[at]);
  const same = differs < 0 ? oldLines.length : differs;
  const [removed, inserted] = [oldLines.slice(same).join(''), newLines.slice(same).join('')];
  if (removed.trim() === inserted.trim()) return [];
  const change = replace(note, { at: old.length - removed.length, removed, inserted });
  return inserted.includes(removed.trim()) ? [change] : [keepInArchive(note, removed), change];
}
