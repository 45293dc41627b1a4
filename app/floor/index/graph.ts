import type { Link } from '../../contract/graph.ts';
import { buildRows, increase, invert, rowOf, rowSize, sortedSet, type Rows } from '../../text/sparse-rows.ts';
import { GRAPH, RARITY, ROLES, TEXT } from '../weights.ts';
import { passagesIn, type TokenizedCorpus } from './corpus.ts';
import { quantile, rarity } from './scales.ts';
import { isContent, isOwnWord } from './tokens.ts';

type Role = keyof typeof ROLES;

/** An unwritten `[[2024-11]]` or `[[June 2024]]` says when, and not what. */
export const DATE_NAME = /^(?:\p{L}+\.? )?(?:[\d\W]*|\d+\p{L}{2}, )(?:19|20)\d\d[\d\W_年月日]*$/u;

/** What the links say about each note and target. */
export interface GraphStats extends Pick<UsageCounts, 'contentWords'> {
  /** By note: those that it links to or that link to it, sorted. */
  readonly neighbours: Rows;
  /** By note: a number for its subfolder, if that is deep and small enough to stand for one subject, or else 0. */
  readonly shelves: Int32Array;
  /** By target: the share of activation that its role passes on. See `ROLES`. */
  readonly passThrough: Float32Array;
  /**
   * By target, from 0 to 1: `passThrough` times its rarity. It is how much sharing this target says about two
   * notes.
   */
  readonly conductance: Float32Array;
  /** By note, from 0 to 1: how fit it is to start from and to be paired. Low for lists, dated notes, hubs and nearly empty notes. */
  readonly eligibility: Float32Array;
}

export function measureGraph(corpus: TokenizedCorpus, links: readonly Link[]): GraphStats {
  const neighbours = neighboursOf(corpus.notes.length, links);
  const degrees = Int32Array.from(corpus.notes, (_, note) => rowSize(neighbours, note));
  const usage = countUsage(corpus);
  const passThrough = Float32Array.from(
    usage.users,
    (_, target) => ROLES[roleOf(corpus, usage, target)].passes,
  );
  const conductance = Float32Array.from(usage.users, (users, target) => {
    const noteCount = Math.max(users, degrees[target] ?? 0, 2);
    return (
      (passThrough[target] ?? 0) *
      rarity(noteCount, corpus.notes.length) ** RARITY.targetPower *
      (2 / noteCount) ** GRAPH.degreePower
    );
  });
  return {
    contentWords: usage.contentWords,
    neighbours,
    shelves: shelvesOf(corpus.notes),
    passThrough,
    conductance,
    eligibility: eligibilityOf(corpus, usage, degrees),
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

function shelvesOf(notes: TokenizedCorpus['notes']): Int32Array {
  const shelves = new Int32Array(notes.length);
  for (const [subfolder, held] of Map.groupBy(notes.keys(), (note) => subfolderOf(notes[note]?.path))) {
    const isDeep = subfolder.split('/').length > GRAPH.shelfDepth;
    if (isDeep && held.length <= GRAPH.maxShelfShare * notes.length)
      for (const note of held) shelves[note] = (held[0] ?? 0) + 1;
  }
  return shelves;
}

/** With its closing slash. */
export function subfolderOf(path = ''): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function roleOf({ notes, targets }: TokenizedCorpus, usage: UsageCounts, target: number): Role {
  const role = notes[target]?.role;
  if (role === 'index' || role === 'dated') return role;
  if (DATE_NAME.test(targets.nameOf(target) ?? '')) return 'dated';
  const links = usage.links[target] ?? 0;
  if (links >= GRAPH.listLinks && (usage.ownWords[target] ?? 0) < GRAPH.listWordsPerLink * links)
    return 'list';
  const users = usage.users[target] ?? 0;
  const isLabel =
    users >= GRAPH.labelUsers && (usage.asideUsers[target] ?? 0) >= GRAPH.labelAsideShare * users;
  return isLabel && targets.kindOf(target) !== 'source' ? 'label' : 'plain';
}

function eligibilityOf(corpus: TokenizedCorpus, usage: UsageCounts, degrees: Int32Array): Float32Array {
  const hubDegree = Math.max(GRAPH.minHubLinks, GRAPH.hubTimes * quantile(degrees, GRAPH.busyQuantile));
  const catchAllWords = Math.max(
    GRAPH.minCatchAllWords,
    GRAPH.catchAllTimes * quantile(usage.contentWords, GRAPH.busyQuantile),
  );
  const fullWords = Math.min(
    GRAPH.fullNoteWords,
    quantile(
      usage.contentWords.filter((words) => words > 0),
      0.5,
    ),
  );
  const datedShare = corpus.notes.filter(({ role }) => role === 'dated').length / corpus.notes.length;
  return Float32Array.from(degrees, (degree, note) => {
    if (usage.passages[note] === 0) return 0;
    const role = roleOf(corpus, usage, note);
    // In a folder that is mostly a diary, the days are the notes.
    const byRole = Math.min(1, ROLES[role].eligibility + (role === 'dated' ? datedShare ** 2 : 0));
    const words = usage.contentWords[note] ?? 0;
    const fullness = Math.min(1, (words + 1) / (fullWords + 1));
    return byRole * fullness * Math.min(1, hubDegree / degree) * Math.min(1, catchAllWords / words) ** 2;
  });
}

/** Counts of how notes are written and how targets are pointed at. */
interface UsageCounts {
  /** By target: how many notes point at it. */
  readonly users: Int32Array;
  /** By target: how many notes point at it outside a sentence. */
  readonly asideUsers: Int32Array;
  /** By note: how many notes it links to. */
  readonly links: Int32Array;
  /** By note: how many passages it has, beside headings and template text. */
  readonly passages: Int32Array;
  /** By note: the content words in those passages. */
  readonly contentWords: Int32Array;
  /** By note: the same, without the words of its links. */
  readonly ownWords: Int32Array;
}

function countUsage(corpus: TokenizedCorpus): UsageCounts {
  const notes = corpus.notes.length;
  const usage = {
    users: new Int32Array(corpus.targets.size()),
    asideUsers: new Int32Array(corpus.targets.size()),
    links: new Int32Array(notes),
    passages: new Int32Array(notes),
    contentWords: new Int32Array(notes),
    ownWords: new Int32Array(notes),
  };
  for (let note = 0; note < notes; note++) {
    const [first = 0, end = 0] = corpus.firstPassages.subarray(note, note + 2);
    for (const target of new Set(rowOf(corpus.references, first, end))) {
      increase(usage.users, target);
      if (target < notes) increase(usage.links, note);
    }
    for (const target of new Set(rowOf(corpus.asides, first, end))) increase(usage.asideUsers, target);
    for (const passage of passagesIn(corpus.firstPassages, note)) {
      if ((corpus.copies[passage] ?? 0) >= TEXT.templateCopies || corpus.roles[passage] === 'heading')
        continue;
      increase(usage.passages, note);
      for (const token of rowOf(corpus.tokens, passage)) {
        if (isContent(token)) increase(usage.contentWords, note);
        if (isOwnWord(token)) increase(usage.ownWords, note);
      }
    }
  }
  return usage;
}
