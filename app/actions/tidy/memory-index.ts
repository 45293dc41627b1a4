import memoize from 'memoize';
import { markdownLinks } from '../../notes/dialects/spelling.ts';
import { linesOf, type Line } from '../../notes/edit/source.ts';
import { linksWrittenIn, redirected, type WrittenLink } from '../../notes/edit/written-links.ts';
import { stemOf } from '../../notes/files/paths.ts';
import { parseNote } from '../../notes/parse/parse-note.ts';
import { valuesOf } from '../../notes/parse/properties.ts';
import { maskSecrets } from '../../notes/secrets/mask.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { isWithheld } from './changes.ts';

// The file that an agent loads at the start of every session, and how its entries are written.

export const INDEX = 'MEMORY.md';

/** Claude Code asks for entries of about this length. */
export const ENTRY_CHARS = 150;
export const SHORTEST_SUMMARY = 60;

const OPENING = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)]) +|\| *)/;
/** What may stand between the bullet and the link: emphasis, a symbol or an emoji. */
const DECORATION = /^[^\p{L}\p{N}]*$/u;
const SEPARATOR = /^[`*]*(?:\s*[—–:：|]\s*|\s+(?:--?|→)\s+)/;

/** A list item or table row that is there to point at one file. */
export interface Entry {
  readonly link: WrittenLink;
  readonly line: Line;
  /** Its last line, where it is wrapped. */
  readonly last: Line;
  readonly at: number;
  readonly end: number;
}

export interface MemoryIndex {
  readonly folder: OpenFolder;
  readonly text: string;
  readonly lines: readonly Line[];
  /** Leaves out those in passages about an excluded note, as `entries` does. */
  readonly links: readonly WrittenLink[];
  readonly entries: readonly Entry[];
  /** The paths of the notes that it leads to, in any way. */
  readonly named: ReadonlySet<string>;
}

/** Null for a folder without one. basic-memory has none: its agent searches. */
export const indexOf = memoize(
  (folder: OpenFolder): MemoryIndex | null => {
    const { reading, corpus } = folder;
    const hasIndex = ['claude-memory', 'openclaw'].includes(corpus.graph.dialect);
    const text = hasIndex && reading.titleOf(INDEX) !== undefined ? reading.sourceOf(INDEX)?.text : undefined;
    if (text === undefined) return null;
    const lines = linesOf(text);
    const all = linksWrittenIn(text);
    const byLine = [...Map.groupBy(all, ({ at }) => lines.find(({ end }) => at < end))].filter(
      ([line]) => !isWithheld({ folder, path: INDEX }, line?.number ?? 0),
    );
    return {
      folder,
      text,
      lines,
      links: byLine.flatMap(([, links]) => links),
      entries: byLine.flatMap(([line, links]) => (line && entryAt(folder, lines, line, links)) ?? []),
      named: new Set(all.flatMap((link) => reading.resolve(link, INDEX))),
    };
  },
  { cache: new WeakMap() },
);

function entryAt(
  { reading }: OpenFolder,
  lines: readonly Line[],
  line: Line,
  [link, ...others]: readonly WrittenLink[],
): Entry | undefined {
  const opening = OPENING.exec(line.text)?.[0];
  if (!link || opening === undefined) return undefined;
  if (!DECORATION.test(line.text.slice(opening.length, link.at - line.at))) return undefined;
  // A line that lists several memories is not one memory's to take away.
  const own = reading.resolve(link, INDEX)[0];
  const leadsElsewhere = (other: WrittenLink): boolean =>
    other.kind === link.kind && reading.resolve(other, INDEX).some((path) => path !== own);
  if (others.some(leadsElsewhere)) return undefined;
  let last = line;
  for (let next = lines[last.number]; next && /^\s+\S/.test(next.text); next = lines[last.number]) {
    if (OPENING.test(next.text)) break;
    last = next;
  }
  return { link, line, last, at: line.at, end: last.end };
}

/** The parts of an entry's line round its link and its summary. */
function styleOf({ link, line }: Entry): { opening: string; separator: string; closing: string } {
  const lead = line.text.slice(0, link.at - line.at);
  const rest = line.text.slice(lead.length + link.written.length);
  const marks = /[`*]*$/.exec(lead)?.[0] ?? '';
  const bullet = (OPENING.exec(lead)?.[0] ?? '').trimStart();
  const isClosed = rest.startsWith([...marks].reverse().join(''));
  return {
    opening: bullet + (isClosed ? marks : ''),
    separator:
      (isClosed && SEPARATOR.exec(rest)?.[0]) || `${isClosed ? [...marks].reverse().join('') : ''} — `,
    // A table's further cells stay empty.
    closing: bullet.startsWith('|') ? ' |'.repeat(Math.max(1, rest.split(/(?<!\\)\|/).length - 2)) : '',
  };
}

/** An entry that is written as most are. */
export const typicalEntry = memoize(
  ({ entries }: MemoryIndex): Entry | undefined => {
    const styles = Map.groupBy(entries, (entry) =>
      JSON.stringify([styleOf(entry), entry.link.kind, isLabelledByFile(entry.link)]).replace(/\d+/, '1'),
    );
    return [...styles.values()].sort((a, b) => b.length - a.length)[0]?.at(-1);
  },
  { cache: new WeakMap() },
);

function isLabelledByFile({ kind, label, target }: WrittenLink): boolean {
  return kind !== 'path' || stemOf(label.replace(/[`*]/g, '')) === stemOf(target);
}

/** A line for a memory in the index's own style, with the memory's own description. */
export function entryFor(
  index: MemoryIndex,
  path: string,
  own = {
    title: index.folder.reading.titleOf(path) ?? stemOf(path),
    summary: summaryOf(index.folder, path),
  },
): string {
  const model = typicalEntry(index);
  const { opening, separator, closing } = model
    ? styleOf(model)
    : { opening: '- ', separator: ' — ', closing: '' };
  const link =
    model && isLabelledByFile(model.link)
      ? redirected(model.link, INDEX, path).replace(/^(\[\[[^|#]*?)(?:\\?\||#).*/, '$1]]')
      : (markdownLinks({ path, title: own.title }, INDEX)[0] ?? path);
  const room = Math.max(SHORTEST_SUMMARY, ENTRY_CHARS - (opening + link + separator).length);
  const summary = shortened(own.summary, room);
  if (closing !== '') return opening + link + separator + summary.replaceAll('|', '\\|') + closing;
  return opening + link + (summary === '' ? (/^[`*]*/.exec(separator)?.[0] ?? '') : separator + summary);
}

export function summaryOf(folder: OpenFolder, path: string): string {
  const passages = folder.reading.passagesAt(path);
  const { text = '' } = folder.reading.sourceOf(path) ?? {};
  const { properties } = parseNote(text, {});
  const { line } = properties.find(({ key }) => key === 'description') ?? {};
  const described = line !== undefined && !isWithheld({ folder, path }, line);
  const first = passages.find(({ role, isWithheld }) => role === 'prose' && !isWithheld);
  // To YAML, the end of "fixed in PR #12" is a comment.
  const description =
    /^description: *([^\s"'>|].* #.*)/m.exec(text)?.[1] ?? valuesOf(properties, ['description'])[0];
  const summary = (described ? description : undefined) ?? first?.text ?? '';
  // An open comment would hide the entries below it.
  return maskSecrets(summary).replace(/\s+/g, ' ').replaceAll('<!--', '\\<!--').trim();
}

/** Cuts at the end of a word, and leaves no code, link or emphasis open. */
export function shortened(markdown: string, most: number): string {
  if (markdown.length <= most) return markdown;
  const head = markdown
    .slice(0, most)
    .toWellFormed()
    .replace(/\ufffd$/, '');
  let kept = head.lastIndexOf(' ') > most / 2 ? head.slice(0, head.lastIndexOf(' ')) : head.slice(0, -1);
  kept = kept.replace(/\[+[^\]]*$|\[[^[\]]*\]\([^)]*$/, '');
  for (const mark of ['`', '**'])
    if (kept.split(mark).length % 2 === 0) kept = `${kept.replace(/[\s,;:]+$/, '')}${mark}`;
  return `${kept.replace(/[\s,;:.(—–-]+$/, '').toWellFormed()}…`;
}
