import { z } from 'zod';
import type { Entry } from './index/entry.ts';
import type { Indexed } from './index/update.ts';
import { fileNameOf, fold } from './names.ts';
import { featuresOf, likeness } from './sketch.ts';

export type NoteState = 'present' | 'unavailable' | 'excluded' | 'gone';

/** A note as the journal last saw it. */
export interface KnownNote {
  readonly id: number;
  readonly path: string;
  readonly fingerprint: string;
  readonly state: NoteState;
}

export interface FollowedNote extends KnownNote {
  /** Missing unless the note can be read. */
  readonly title?: string;
}

/** From this likeness up, two texts are one note before and after an edit. */
const MIN_LIKENESS = 0.4;
/** What keeping its file name adds to a moved note's likeness. */
const SAME_NAME_BONUS = 0.2;
/** How far a match must stand out from the notes that were there all along, such as others of its template. */
const MIN_LEAD = 0.15;
/** A stretch of text that more notes than this share tells none of them apart. */
const MAX_SHARERS = 30;
/** Within one tick of the file system's clock, a new file can get a deleted one's number and birth time. */
const CLOCK_TICK_MS = 50;

const traceSchema = z.object({
  hash: z.string(),
  sketch: z.string(),
  /** The file system's own identity for the file, which a rename keeps. Empty where it gives none. */
  file: z.string(),
  /** The latest arrival in the folder at the time. Where a note has moved to must have arrived after it. */
  seenMs: z.number(),
  /** It was nowhere to be found, so a new note may since have taken its path. */
  isLost: z.boolean(),
});
type Trace = z.infer<typeof traceSchema>;
type Sought = KnownNote & { readonly trace: Trace };

const NO_TRACE: Trace = { hash: '', sketch: '', file: '', seenMs: 0, isLost: false };

export interface Follower {
  readonly fingerprint: (path: string) => string;
  readonly follow: (known: readonly KnownNote[]) => FollowedNote[];
}

export function followerOf(indexed: Indexed): Follower {
  const { entries, screen } = indexed;
  const seenMs = entries.values().reduce((latest, { arrivedMs }) => Math.max(latest, arrivedMs), 0);

  function fingerprint(path: string): string {
    const { hash, sketch } = entries.get(path) ?? NO_TRACE;
    return JSON.stringify({
      hash,
      sketch,
      file: fileIdOf(path, indexed),
      seenMs,
      isLost: false,
    } satisfies Trace);
  }

  function outcome({ trace, ...note }: Sought, entry: Entry | undefined): FollowedNote {
    const path = entry?.path ?? note.path;
    if (entry?.facts.kind === 'excluded')
      return { ...note, path, fingerprint: fingerprint(path), state: 'excluded' };
    if (entry?.facts.kind === 'note') {
      const state = indexed.isUnavailable(path) ? 'unavailable' : 'present';
      return { ...note, path, title: entry.facts.title, fingerprint: fingerprint(path), state };
    }
    // Only reading a note can show that its exclusion is lifted. Deleting it does not bring its past back.
    const isExcluded = note.state === 'excluded' || screen.whyExcluded(path) !== undefined;
    if (!trace.isLost && (entry || entries.size === 0 || indexed.isUnavailable(path))) {
      return { ...note, path, state: isExcluded ? 'excluded' : 'unavailable' };
    }
    const lost = JSON.stringify({ ...trace, seenMs, isLost: true } satisfies Trace);
    return { ...note, fingerprint: lost, state: isExcluded ? 'excluded' : 'gone' };
  }

  return {
    fingerprint,
    follow(known) {
      const sought = known.map((note) => ({ ...note, trace: traceOf(note) }));
      const found = match(sought, indexed);
      return sought.map((note) => outcome(note, found.get(note)));
    },
  };
}

function traceOf({ fingerprint, state }: KnownNote): Trace {
  try {
    return traceSchema.parse(JSON.parse(fingerprint));
  } catch {
    return { ...NO_TRACE, isLost: state === 'gone' };
  }
}

function fileIdOf(path: string, { files, readMs }: Indexed): string {
  const file = files.get(path);
  const isTelling = file && file.ino > 0 && file.birthtimeMs > 0 && readMs - file.birthtimeMs > CLOCK_TICK_MS;
  return isTelling ? `${file.ino} ${file.birthtimeMs}` : '';
}

/** Pairs notes with entries, by the surest signs first. Each later step sees only what is still unpaired. */
function match(sought: readonly Sought[], indexed: Indexed): Map<Sought, Entry> {
  const { entries } = indexed;
  const found = new Map<Sought, Entry>();
  const taken = new Set<Entry>();
  // A note that was there last time has the first claim.
  let open = sought.toSorted((a, b) => Number(a.trace.isLost) - Number(b.trace.isLost));
  function step(find: (note: Sought) => Entry | undefined): void {
    open = open.filter((note) => {
      const entry = find(note);
      if (!entry || taken.has(entry)) return true;
      found.set(note, entry);
      taken.add(entry);
      return false;
    });
  }
  const inPlace =
    (test: (trace: Trace, entry: Entry) => boolean) =>
    (note: Sought): Entry | undefined => {
      const entry = entries.get(note.path);
      return entry && test(note.trace, entry) ? entry : undefined;
    };

  step(
    inPlace((trace, { hash, path }) =>
      trace.isLost ? false : hash === trace.hash || indexed.isUnavailable(path),
    ),
  );
  if (open.length === 0) return found;
  const byFile = new Map(entries.values().map((entry) => [fileIdOf(entry.path, indexed), entry]));
  step(({ trace }) => (trace.file === '' ? undefined : byFile.get(trace.file)));
  step(
    inPlace(
      (trace, { hash, sketch }) => hash === trace.hash || likeness(sketch, trace.sketch) >= MIN_LIKENESS,
    ),
  );

  const latestMs = entries.values().reduce((latest, { arrivedMs }) => Math.max(latest, arrivedMs), 0);
  const movers = open.filter(({ trace, path }) => trace.seenMs < latestMs && !indexed.isUnavailable(path));
  const moves = likelyMoves(movers, entries, taken);
  open = open.toSorted((a, b) => (moves.get(b)?.score ?? 0) - (moves.get(a)?.score ?? 0));
  step((note) => moves.get(note)?.entry);
  step(inPlace((trace) => !trace.isLost));
  return found;
}

/** For each note, the newly arrived entry that has its text, or clearly more of it than any other has. */
function likelyMoves(
  movers: readonly Sought[],
  entries: ReadonlyMap<string, Entry>,
  taken: ReadonlySet<Entry>,
): Map<Sought, { entry: Entry; score: number }> {
  const moves = new Map<Sought, { entry: Entry; score: number }>();
  if (movers.length === 0) return moves;
  const nameOf = (path: string): string => fold(fileNameOf(path));
  const signsOf = (path: string, { hash, sketch }: Trace | Entry): (string | number)[] => [
    `${hash}/${nameOf(path)}`,
    ...featuresOf(sketch),
  ];
  const sharers = new Map(
    movers.flatMap(({ path, trace }) => signsOf(path, trace)).map((sign) => [sign, [] as Entry[]]),
  );
  for (const entry of entries.values()) {
    for (const sign of signsOf(entry.path, entry)) sharers.get(sign)?.push(entry);
  }

  for (const note of movers) {
    const { trace } = note;
    const lists = signsOf(note.path, trace).map((sign) => sharers.get(sign) ?? []);
    const scored = [...new Set(lists.filter(({ length }) => length <= MAX_SHARERS).flat())].map((entry) => {
      const alike = entry.hash === trace.hash ? 1 : likeness(entry.sketch, trace.sketch);
      const isNamesake = nameOf(entry.path) === nameOf(note.path);
      // One day's note is never another day's, however little either adds to their template.
      const isOtherDay =
        !isNamesake &&
        entry.facts.kind === 'note' &&
        entry.facts.role === 'dated' &&
        /\d{4}/.test(nameOf(note.path)) &&
        digitsOf(entry.path) !== digitsOf(note.path);
      const isNew = entry.arrivedMs > trace.seenMs && !taken.has(entry) && !isOtherDay;
      return { entry, isNew, score: alike + (isNamesake ? SAME_NAME_BONUS : 0) };
    });
    const [best] = scored.filter(({ isNew }) => isNew).sort((a, b) => b.score - a.score);
    if (!best || best.score < MIN_LIKENESS) continue;
    const isExact = best.entry.hash === trace.hash;
    const rivals = scored.filter(({ isNew, entry }) => !isNew && (!isExact || entry.hash === trace.hash));
    if (rivals.every(({ score }) => best.score - score >= MIN_LEAD)) moves.set(note, best);
  }
  return moves;
}

function digitsOf(path: string): string {
  return fileNameOf(path).replace(/\D/g, '');
}
