import type { Link } from '../contract/graph.ts';
import { rarity } from './rarity.ts';
import { buildRows, invert, rowOf, rowSize, sortedSet, type Rows } from './rows.ts';
import type { Scan } from './text/scan.ts';
import { measureUse, type Use } from './use.ts';

/** How much activation each part passes on, and how fit a note that plays it is to be half of a pair. */
const PARTS = {
  plain: { passes: 1, fits: 1 },
  label: { passes: 0.2, fits: 0.7 },
  dated: { passes: 0.3, fits: 0.2 },
  list: { passes: 0.3, fits: 0.1 },
  index: { passes: 0, fits: 0 },
} as const;
type Part = keyof typeof PARTS;

/** A list has this many links, and fewer than two words of its own to each. */
const LIST_LINKS = 6;
const LIST_WORDS_PER_LINK = 2;
/** A label is used by this many notes, and by nearly all of them outside a sentence. */
const LABEL_USERS = 5;
const LABEL_ASIDE_SHARE = 0.8;
/** An unwritten `[[2024-11]]` or `[[June 2024]]` says when, and not what. */
const DATE_NAME = /^(?:\p{L}+\.? )?(?:[\d\W]*|\d+\p{L}{2}, )(?:19|20)\d\d[\d\W_年月日]*$/u;
/** A hub has several times the links of the busiest tenth of its folder. */
const HUB_TIMES = 5;
const FEWEST_HUB_LINKS = 10;
/** So does a catch-all, such as a changelog, with words. It has something in common with every note. */
const CATCH_ALL_TIMES = 5;
const FEWEST_CATCH_ALL_WORDS = 800;
/** Ten notes that share one thing are less close than two, even where ten is rare. */
const CROWDING_POWER = 0.15;
/** A note with fewer words is nearly empty, unless most of its folder is as short. */
const FULL_NOTE_WORDS = 10;

/** What part each note plays in its folder, judged by how it is used. */
export interface Standing extends Pick<Use, 'substance'> {
  /** By note: those that it links to or that link to it, sorted. */
  readonly neighbours: Rows;
  readonly medianDegree: number;
  /** By target: 1, or less for a label, a date, a list or an index. */
  readonly passing: Float32Array;
  /** By target, from 0 to 1: how much it means that two notes both touch it. */
  readonly conductance: Float32Array;
  /** By note, from 0 to 1: how fit it is to be half of a pair. */
  readonly fitness: Float32Array;
}

export function findStanding(scan: Scan, links: readonly Link[]): Standing {
  const neighbours = neighboursOf(scan.notes.length, links);
  const degrees = Int32Array.from(scan.notes, (_, note) => rowSize(neighbours, note));
  const use = measureUse(scan);
  const passing = Float32Array.from(use.users, (_, target) => PARTS[partOf(scan, use, target)].passes);
  const conductance = Float32Array.from(use.users, (users, target) => {
    const reach = Math.max(users, degrees[target] ?? 0, 2);
    return (passing[target] ?? 0) * rarity(reach, scan.notes.length) * (2 / reach) ** CROWDING_POWER;
  });
  return {
    substance: use.substance,
    neighbours,
    medianDegree: quantile(degrees, 0.5),
    passing,
    conductance,
    fitness: fitnessOf(scan, use, degrees),
  };
}

function neighboursOf(notes: number, links: readonly Link[]): Rows {
  const ends = buildRows(links.length, (link) => [links[link]?.from ?? 0, links[link]?.to ?? 0]);
  const linksOf = invert(ends, notes);
  return buildRows(notes, (note) =>
    sortedSet(
      Array.from(
        rowOf(linksOf, note),
        (link) => (links[link]?.from === note ? links[link].to : links[link]?.from) ?? note,
      ),
    ).filter((other) => other !== note),
  );
}

function partOf({ notes, targets }: Scan, use: Use, target: number): Part {
  const role = notes[target]?.role;
  if (role === 'index' || role === 'dated') return role;
  if (DATE_NAME.test(targets.nameOf(target) ?? '')) return 'dated';
  const links = use.links[target] ?? 0;
  if (links >= LIST_LINKS && (use.ownWords[target] ?? 0) < LIST_WORDS_PER_LINK * links) return 'list';
  const users = use.users[target] ?? 0;
  const isLabel = users >= LABEL_USERS && (use.asideUsers[target] ?? 0) >= LABEL_ASIDE_SHARE * users;
  return isLabel && targets.kindOf(target) !== 'source' ? 'label' : 'plain';
}

function fitnessOf(scan: Scan, use: Use, degrees: Int32Array): Float32Array {
  const hubDegree = Math.max(FEWEST_HUB_LINKS, HUB_TIMES * quantile(degrees, 0.9));
  const catchAllWords = Math.max(FEWEST_CATCH_ALL_WORDS, CATCH_ALL_TIMES * quantile(use.substance, 0.9));
  const fullWords = Math.min(
    FULL_NOTE_WORDS,
    quantile(
      use.substance.filter((words) => words > 0),
      0.5,
    ),
  );
  const datedShare = scan.notes.filter(({ role }) => role === 'dated').length / scan.notes.length;
  return Float32Array.from(degrees, (degree, note) => {
    if (use.passages[note] === 0) return 0;
    const part = partOf(scan, use, note);
    // In a folder that is mostly a diary, the days are the notes.
    const fits = Math.min(1, PARTS[part].fits + (part === 'dated' ? datedShare ** 2 : 0));
    const words = use.substance[note] ?? 0;
    const fullness = Math.min(1, (words + 1) / (fullWords + 1));
    return fits * fullness * Math.min(1, hubDegree / degree) * Math.min(1, catchAllWords / words) ** 2;
  });
}

function quantile(values: Int32Array, share: number): number {
  return values.toSorted()[Math.floor((values.length - 1) * share)] ?? 0;
}
