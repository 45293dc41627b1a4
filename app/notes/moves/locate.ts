import memoize from 'memoize';
import { featuresOf, likeness } from '../../text/min-hash.ts';
import { fileNameOf, fold } from '../files/paths.ts';
import type { Entry } from '../index/entry.ts';
import type { Indexed } from '../index/update.ts';
import { fileIdOf, type Trace } from './trace.ts';

/** From this likeness up, two texts are one note before and after an edit. Git draws the same line. */
const MIN_LIKENESS = 0.5;
/** What keeping its file name adds to a moved note's likeness. */
const SAME_NAME_BONUS = 0.25;
/** How far a match must stand out from the notes that were there all along, such as others of its template. */
const MIN_LEAD = 0.15;
/** A stretch of text that more notes than this share tells none of them apart. */
const MAX_SHARERS = 30;

interface Sought {
  readonly path: string;
  readonly trace: Trace;
}

interface Move {
  readonly entry: Entry;
  readonly score: number;
}

/** Pairs notes with entries, by the surest signs first. Each step sees only what is still unpaired. */
export function locate(sought: readonly Sought[], indexed: Indexed): Map<Sought, Entry> {
  const { entries, isUnavailable } = indexed;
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
  function stay(test: (trace: Trace, entry: Entry) => boolean): void {
    step(({ path, trace }) => {
      const entry = entries.get(path);
      return entry && test(trace, entry) ? entry : undefined;
    });
  }

  stay((trace, { hash, path }) => !trace.isLost && (hash === trace.hash || isUnavailable(path)));
  if (open.length === 0) return found;
  // A note that was edited in place is still the same file, and is found without a look at all the others.
  stay((trace, { path }) => trace.file !== '' && trace.file === fileIdOf(path, indexed));
  const byFile = memoize(
    () => new Map(entries.values().map((entry) => [fileIdOf(entry.path, indexed), entry])),
  );
  step(({ trace }) => (trace.file === '' ? undefined : byFile().get(trace.file)));
  stay((trace, { hash, sketch }) => hash === trace.hash || likeness(sketch, trace.sketch) >= MIN_LIKENESS);

  const movers = open.filter(
    ({ path, trace }) => trace.seenMs < indexed.latestArrivalMs && !isUnavailable(path),
  );
  const moves = likelyMoves(movers, entries, taken);
  open = open.toSorted((a, b) => (moves.get(b)?.score ?? 0) - (moves.get(a)?.score ?? 0));
  step((note) => moves.get(note)?.entry);
  // Rewritten from top to bottom.
  stay((trace) => !trace.isLost);
  return found;
}

/** Compares each note only with the entries that share some rare sign with it. */
function likelyMoves(
  movers: readonly Sought[],
  entries: Indexed['entries'],
  taken: ReadonlySet<Entry>,
): Map<Sought, Move> {
  const moves = new Map<Sought, Move>();
  if (movers.length === 0) return moves;
  const signs = movers.values().flatMap(({ path, trace }) => signsOf(path, trace));
  const sharers = new Map(signs.map((sign): [typeof sign, Entry[]] => [sign, []]));
  for (const entry of entries.values()) {
    for (const sign of signsOf(entry.path, entry)) sharers.get(sign)?.push(entry);
  }
  for (const note of movers) {
    const lists = signsOf(note.path, note.trace).map((sign) => sharers.get(sign) ?? []);
    const move = bestMove(note, new Set(lists.filter(({ length }) => length <= MAX_SHARERS).flat()), taken);
    if (move) moves.set(note, move);
  }
  return moves;
}

function signsOf(path: string, { hash, sketch }: Trace | Entry): (string | number)[] {
  return [`${hash}/${nameOf(path)}`, ...featuresOf(sketch)];
}

/** The newly arrived entry that has the note's text, or clearly more of it than any other has. */
function bestMove(
  { path, trace }: Sought,
  candidates: ReadonlySet<Entry>,
  taken: ReadonlySet<Entry>,
): Move | undefined {
  const isExact = ({ entry }: Move): boolean => entry.hash === trace.hash;
  const isNew = ({ entry }: Move): boolean => entry.arrivedMs > trace.seenMs && !taken.has(entry);
  const scored = [...candidates].map((entry) => {
    const alike = entry.hash === trace.hash ? 1 : likeness(entry.sketch, trace.sketch);
    return { entry, score: alike + (nameOf(entry.path) === nameOf(path) ? SAME_NAME_BONUS : 0) };
  });
  const [best] = scored
    .filter((move) => isNew(move) && !isAnotherDay(path, move.entry))
    .sort((a, b) => b.score - a.score);
  if (!best || best.score < MIN_LIKENESS) return undefined;
  const rivals = scored.filter((move) => !isNew(move) && (!isExact(best) || isExact(move)));
  return rivals.every(({ score }) => best.score - score >= MIN_LEAD) ? best : undefined;
}

/** One day's note is never another day's, however little either adds to their template. */
function isAnotherDay(path: string, { path: newPath, facts }: Entry): boolean {
  const [before = '', after] = [path, newPath].map((each) => nameOf(each).replace(/\D/g, ''));
  return facts.kind === 'note' && facts.role === 'dated' && before !== '' && before !== after;
}

function nameOf(path: string): string {
  return fold(fileNameOf(path));
}
