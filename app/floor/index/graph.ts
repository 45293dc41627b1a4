import memoize from 'memoize';
import type { Graph, Link, Note } from '../../contract/graph.ts';
import {
  countHolders,
  groupRows,
  increase,
  invert,
  rowSize,
  rowStart,
  RowWriter,
  type Rows,
} from '../../text/sparse-rows.ts';
import { GRAPH, RARITY, ROLES, TEXT } from '../weights.ts';
import { noteCountOf, ROLE, type TokenizedCorpus } from './corpus.ts';
import { quantile, rarity } from './scales.ts';
import { kindOfTarget, targetCount, type Targets } from './targets.ts';
import { isContent, isOwnWord } from './tokens.ts';

type Role = keyof typeof ROLES;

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

export function measureGraph(corpus: TokenizedCorpus, { notes, links }: Graph): GraphStats {
  const neighbours = neighboursOf(notes.length, links);
  const degrees = new Int32Array(notes.length).map((_, note) => rowSize(neighbours, note));
  const usage = countUsage(corpus);
  const byUsers = memoize(
    (users: number) => rarity(users, notes.length) ** RARITY.targetPower * (2 / users) ** GRAPH.degreePower,
  );
  const roles: Role[] = [];
  const [passThrough, conductance] = [
    new Float32Array(usage.users.length),
    new Float32Array(usage.users.length),
  ];
  for (let target = 0; target < usage.users.length; target++) {
    const note = target < notes.length ? notes[target] : undefined;
    const role = roleOf(note, corpus.targets, usage, target);
    if (note) roles.push(role);
    const users = Math.max(usage.users[target] ?? 0, note ? rowSize(neighbours, target) : 0);
    passThrough[target] = ROLES[role].passes;
    conductance[target] = ROLES[role].passes * (users > 2 ? byUsers(users) : 1);
  }
  return {
    contentWords: usage.contentWords,
    neighbours,
    shelves: shelvesOf(notes),
    passThrough,
    conductance,
    eligibility: eligibilityOf(notes, roles, usage, degrees),
  };
}

function neighboursOf(notes: number, links: readonly Link[]): Rows {
  const ends = { starts: new Int32Array(links.length + 1), items: new Int32Array(2 * links.length) };
  links.forEach(({ from, to }, link) => {
    ends.items[2 * link] = from;
    ends.items[2 * link + 1] = to;
    ends.starts[link + 1] = 2 * link + 2;
  });
  const linksOf = invert(ends, notes);
  const writer = new RowWriter();
  for (let note = 0; note < notes; note++) {
    for (let at = rowStart(linksOf, note); at < rowStart(linksOf, note + 1); at++) {
      const end = 2 * (linksOf.items[at] ?? 0);
      const other = (ends.items[end] ?? 0) + (ends.items[end + 1] ?? 0) - note;
      if (other !== note) writer.push(other);
    }
    writer.addAsSet();
  }
  return writer.finish();
}

function shelvesOf(notes: readonly Note[]): Int32Array {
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

function roleOf(note: Note | undefined, targets: Targets, usage: UsageCounts, target: number): Role {
  const role = note?.role;
  if (role === 'index' || role === 'dated') return role;
  if (!note && targets.dates[target - targets.first]) return 'dated';
  const links = note ? (usage.links[target] ?? 0) : 0;
  if (links >= GRAPH.listLinks && (usage.ownWords[target] ?? 0) < GRAPH.listWordsPerLink * links)
    return 'list';
  const users = usage.users[target] ?? 0;
  const isLabel =
    users >= GRAPH.labelUsers && (usage.asideUsers[target] ?? 0) >= GRAPH.labelAsideShare * users;
  return isLabel && kindOfTarget(targets, target) !== 'source' ? 'label' : 'plain';
}

function eligibilityOf(
  notes: readonly Note[],
  roles: readonly Role[],
  usage: UsageCounts,
  degrees: Int32Array,
): Float32Array {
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
  const datedShare = notes.filter(({ role }) => role === 'dated').length / notes.length;
  return new Float32Array(degrees).map((degree, note) => {
    if (usage.passages[note] === 0) return 0;
    const role = roles[note] ?? 'plain';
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
  const { firstPassages, tokens, copies, roles } = corpus;
  const [notes, targets] = [noteCountOf(corpus), targetCount(corpus.targets)];
  const references = groupRows(corpus.references, firstPassages);
  const byNote = (): Int32Array => new Int32Array(notes);
  const [links, passages, contentWords, ownWords] = [byNote(), byNote(), byNote(), byNote()];
  const lastLinkers = byNote().fill(-1);
  for (let note = 0; note < notes; note++) {
    for (let at = rowStart(references, note); at < rowStart(references, note + 1); at++) {
      const target = references.items[at] ?? 0;
      if (target >= notes || lastLinkers[target] === note) continue;
      lastLinkers[target] = note;
      increase(links, note);
    }
    for (let passage = firstPassages[note] ?? 0; passage < (firstPassages[note + 1] ?? 0); passage++) {
      if ((copies[passage] ?? 0) >= TEXT.templateCopies || roles[passage] === ROLE.heading) continue;
      let content = 0;
      let own = 0;
      for (let at = rowStart(tokens, passage), end = rowStart(tokens, passage + 1); at < end; at++) {
        const token = tokens.items[at] ?? 0;
        content += Number(isContent(token));
        own += Number(isOwnWord(token));
      }
      increase(passages, note);
      increase(contentWords, note, content);
      increase(ownWords, note, own);
    }
  }
  return {
    users: countHolders(references, targets),
    asideUsers: countHolders(groupRows(corpus.asides, firstPassages), targets),
    links,
    passages,
    contentWords,
    ownWords,
  };
}
