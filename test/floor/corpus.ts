import type { Corpus, Note, Passage, Reference } from '../../app/contract/graph.ts';
import { seededRandom } from '../../app/contract/random.ts';
import type { Pair, Quote } from '../../app/contract/resonance.ts';
import { runEpisode } from '../../app/floor/episode.ts';
import { prepareFloor } from '../../app/floor/index/floor.ts';
import type { FloorMemory } from '../../app/floor/select/picks.ts';
import { learnTaste } from '../../app/floor/select/taste.ts';
import { hashOf } from '../../app/text/hashing.ts';

/** A corpus from titles and texts. Each line is a passage, with `[[links]]`, `#tags` and addresses. */
export function corpusOf(texts: Record<string, string>, traits: Record<string, Partial<Note>> = {}): Corpus {
  const titles = Object.keys(texts).sort();
  const indexes = new Map(titles.map((title, note) => [title, note]));
  const passages = titles.map((title) =>
    texts[title].split('\n').flatMap((line, at) => (line ? [passageOf(line, at + 1, indexes)] : [])),
  );
  const notes = titles.map((title): Note => {
    const role = /^\d{4}-\d\d-\d\d$/.test(title) ? 'dated' : 'note';
    return {
      path: title,
      title,
      names: [title],
      role,
      writtenMs: 0,
      contentHash: texts[title],
      ...traits[title],
    };
  });
  const links = passages.flatMap((own, from) =>
    own.flatMap(({ references }) =>
      references.flatMap((to) => (to.kind === 'note' ? [{ from, to: to.note }] : [])),
    ),
  );
  const versionOf = (note: number) => hashOf(JSON.stringify([notes[note], passages[note]]));
  return {
    graph: { dialect: 'markdown', notes, links, skipped: [] },
    passagesOf: (note) => passages[note],
    versionOf,
  };
}

function passageOf(source: string, line: number, indexes: Map<string, number>): Passage {
  const references: Reference[] = [];
  let text = '';
  for (const piece of source.replace(/^# /, '').split(/(\[\[.*?\]\]|#\w+|https:\S+)/)) {
    const shown = piece.replace(/^\[\[|\]\]$/g, '');
    const span = { start: text.length, end: text.length + shown.length };
    const note = indexes.get(shown);
    if (shown !== piece) {
      references.push(
        note === undefined ? { ...span, kind: 'unwritten', name: shown } : { ...span, kind: 'note', note },
      );
    } else if (piece.startsWith('#')) references.push({ ...span, kind: 'tag', name: piece.slice(1) });
    else if (piece.startsWith('https:')) references.push({ ...span, kind: 'source', url: piece });
    text += shown;
  }
  return { text, line, role: source.startsWith('# ') ? 'heading' : 'prose', references, writtenMs: null };
}

export function memoryOf(changes: Partial<FloorMemory> = {}): FloorMemory {
  return { known: [], promoted: [], waiting: [], showings: new Map(), taste: learnTaste([]), ...changes };
}

/** Runs episodes until one finds nothing. */
export function dreamAll(corpus: Corpus, changes: Partial<FloorMemory> = {}) {
  const floor = prepareFloor(corpus);
  const random = seededRandom(1);
  const resonances = [];
  for (;;) {
    const known = [...(changes.known ?? []), ...resonances];
    const episode = runEpisode(floor, memoryOf({ ...changes, known }), random);
    resonances.push(...episode);
    if (episode.length === 0) return { resonances };
  }
}

/** Notes that share nothing with any other, so that a folder is not a tiny one. */
export function strangers(count: number, line: (at: number) => string = () => '') {
  const word = (at: number, place: number) =>
    `z${(at * 12 + place + 100).toString().replace(/\d/g, (digit) => 'bcfghjkpqv'[digit])}x`;
  const text = (at: number) => Array.from({ length: 12 }, (_, place) => word(at, place)).join(' ');
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`Stranger ${at}`, `${text(at)}\n${line(at)}`]),
  );
}

export const pairsOf = (pairs: readonly Pair[]) =>
  pairs.map(({ from, to }) => [from, to].sort().join(' ↔ ')).sort();

export const markedIn = ({ text, marks }: Quote) => marks.map(([start, end]) => text.slice(start, end));
