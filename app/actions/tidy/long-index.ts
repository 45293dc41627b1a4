import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Line } from '../../notes/edit/source.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { choice, isWithheld, keepInArchive, makeFile, replace } from './changes.ts';
import type { Candidate, Choice, Finding } from './finding.ts';
import {
  ENTRY_CHARS,
  INDEX,
  indexOf,
  shortened,
  SHORTEST_SUMMARY,
  type MemoryIndex,
} from './memory-index.ts';

/** How much of its MEMORY.md an agent loads, unless it is set otherwise. */
interface Limit {
  readonly agent: string;
  readonly lines: number;
  readonly size: number;
  readonly unit: 'bytes' | 'characters';
  /** Of a file that is too long, the shares of the limit that are loaded from its start and from its end. */
  readonly head: number;
  readonly tail: number;
  /** Where the agent finds a file that lines were moved to. */
  readonly overflow: string;
}

const CLAUDE_CODE: Limit = {
  agent: 'Claude Code',
  lines: 200,
  size: 25_000,
  unit: 'bytes',
  head: 1,
  tail: 0,
  overflow: 'MEMORY-more',
};
const OPENCLAW: Limit = {
  agent: 'OpenClaw',
  lines: Infinity,
  size: 20_000,
  unit: 'characters',
  head: 0.7,
  tail: 0.2,
  overflow: 'memory/MEMORY-more',
};

/** The share of the limit from which an index is listed, and the share that moving lines brings it down to. */
const [NEAR, ROOMY] = [0.9, 0.8];

/** Of the lines that fall off. */
const MOST_QUOTED = 100;

export function findLongIndexes(folders: readonly OpenFolder[]): Candidate[] {
  return folders.flatMap((folder) => {
    const index = indexOf(folder);
    if (!index) return [];
    const limit = folder.corpus.graph.dialect === 'openclaw' ? OPENCLAW : CLAUDE_CODE;
    const lines = index.lines.slice(0, index.lines.findLastIndex(({ text }) => text.trim() !== '') + 1);
    const score = Math.max(lines.length / limit.lines, sizeOf(lines, limit) / limit.size);
    if (score < NEAR) return [];
    return {
      folder,
      subjects: [{ folder, path: INDEX }],
      score,
      confirm: () => findingOf({ ...index, lines }, limit, score > 1),
    };
  });
}

/** The same however the file is saved. */
function sizeOf(lines: readonly Pick<Line, 'text'>[], { unit }: Limit): number {
  return lines.reduce(
    (size, { text }) => size + (unit === 'bytes' ? Buffer.byteLength(text) : text.length) + 1,
    0,
  );
}

/** How many of the lines, from the first, fit in a share of the limit. */
function fitting(lines: readonly Line[], limit: Limit, share: number): number {
  let size = 0;
  const over = lines.findIndex(
    (line, at) => (size += sizeOf([line], limit)) > limit.size * share || at + 1 > limit.lines * share,
  );
  return over < 0 ? lines.length : over;
}

function findingOf(index: MemoryIndex, limit: Limit, isOver: boolean): Finding {
  const { folder, lines } = index;
  const place = { folder, path: INDEX };
  const tailStart = lines.length - fitting(lines.toReversed(), limit, limit.tail);
  const lost = new Set(
    isOver ? lines.slice(fitting(lines, limit, limit.head), tailStart).map(({ number }) => number) : [],
  );
  const size = sizeOf(lines, limit);
  const [has, most, unit] =
    lines.length / limit.lines > size / limit.size
      ? [lines.length, limit.lines, 'lines']
      : [size, limit.size, limit.unit];
  const [first] = lost;
  const outcome =
    first === undefined ? 'It is nearly full.' : `Lines ${first} to ${first + lost.size - 1} fall off.`;
  return {
    notes: [place],
    why: `${INDEX} has ${has.toLocaleString('en')} ${unit}, and ${limit.agent} loads ${most.toLocaleString('en')}. ${outcome}`,
    grounds: lines.map(({ text }) => text).join('\n'),
    evidence: folder.reading
      .passagesAt(INDEX)
      .filter(({ line, role, isWithheld }) => lost.has(line) && role === 'prose' && !isWithheld)
      .slice(0, MOST_QUOTED)
      .map(({ line, text }) => ({ ...place, line, text })),
    choices: [...shortening(index, limit), ...moving(index, limit, tailStart)],
  };
}

/** Cuts the summaries of the longest entries, if that makes enough room. Their files have the rest. */
function shortening({ folder, lines, entries, named }: MemoryIndex, limit: Limit): Choice[] {
  const place = { folder, path: INDEX };
  const cuts = entries
    .filter(
      ({ line, last, link }) =>
        line === last &&
        !line.text.startsWith('|') &&
        named.has(folder.reading.resolve(link, INDEX)[0] ?? ''),
    )
    .map(({ line, link }) => {
      const linkEnd = link.at - line.at + link.written.length;
      const head = linkEnd + line.text.slice(linkEnd).search(/[^`*]|$/);
      const text =
        line.text.slice(0, head) +
        shortened(line.text.slice(head), Math.max(SHORTEST_SUMMARY, ENTRY_CHARS - head));
      return { line, text, saved: sizeOf([line], limit) - sizeOf([{ text }], limit) };
    })
    .filter(({ saved }) => saved > 0)
    .sort((a, b) => b.saved - a.saved);
  let size = sizeOf(lines, limit);
  const needed = cuts.filter(({ saved }) => size > limit.size * ROOMY && (size -= saved) > 0);
  if (size >= limit.size * NEAR || lines.length >= limit.lines * NEAR) return [];
  return choice(
    'shorten',
    `Shorten ${needed.length === 1 ? 'the longest entry' : `the ${needed.length} longest entries`}`,
    ...needed.map(({ line, text }) => replace(place, { at: line.at, removed: line.text, inserted: text })),
    keepInArchive(place, needed.map(({ line }) => line.text).join('\n')),
  );
}

/** Moves the lines that fall off, and some before them, to a file that the index points at. */
function moving({ folder, text, lines }: MemoryIndex, limit: Limit, tailStart: number): Choice[] {
  const place = { folder, path: INDEX };
  let isFenced = false;
  // Where a cut parts no item, paragraph, table or fence, and no heading from what it heads.
  const canCut = lines.map((line, at) => {
    const wasFenced = isFenced;
    if (/^\s*(?:```|~~~)/.test(line.text)) isFenced = !isFenced;
    const above = lines[at - 1]?.text ?? '';
    const opens = /^(?:#{1,6}|[-*+]|\d+[.)]) /.test(line.text) || (above === '' && /^\S/.test(line.text));
    return opens && !wasFenced && !(above || lines[at - 2]?.text)?.startsWith('#');
  });
  const from = canCut.lastIndexOf(true, fitting(lines, limit, ROOMY - limit.tail));
  const to = canCut.indexOf(true, tailStart);
  const moved = lines.slice(from, to < 0 ? undefined : to);
  const [first, last] = [moved[0], moved.at(-1)];
  if (from <= 0 || !first || !last || moved.some(({ number }) => isWithheld(place, number))) return [];

  let path = `${limit.overflow}.md`;
  for (let copy = 2; existsSync(join(folder.root, path)); copy++) path = `${limit.overflow}-${copy}.md`;
  const removed = text.slice(first.at, last.end);
  const pointer = `- [More memories](${path}) — what did not fit here; read it when nothing above applies\n${to < 0 ? '' : '\n'}`;
  return choice(
    'move',
    `Move lines ${first.number} to ${last.number} to ${path}`,
    makeFile({ folder, path }, removed),
    replace(place, { at: first.at, removed, inserted: pointer }),
  );
}
