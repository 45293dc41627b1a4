import type { Link } from '../contract/graph.ts';
import { rarity } from './rarity.ts';
import { buildRows, increase, invert, rowOf, rowSize, sortedSet, type Rows } from './rows.ts';
import { passagesIn, type Scan } from './text/scan.ts';
import { isContent, isOwnWord } from './text/tokens.ts';
import { K } from './knobs.ts';

/** A passage in this many notes comes from a template. */
export const TEMPLATE_COPIES = 4;

/** What part each note plays in its folder, judged by how it is used. */
export interface Standing {
  /** By note: those that it links to or that link to it, sorted. */
  readonly neighbours: Rows;
  readonly medianDegree: number;
  /** By note: how many words say something, outside template text. */
  readonly substance: Int32Array;
  /** By target, from 0 to 1: how much it means that two notes both touch it. */
  readonly conductance: Float32Array;
  /** By note: how many others link to it. */
  readonly users: Int32Array;
  /** By note, from 0 to 1: how fit it is to be half of a pair. */
  readonly fitness: Float32Array;
}

export function findStanding(scan: Scan, links: readonly Link[]): Standing {
  const { notes } = scan;
  const neighbours = neighboursOf(notes.length, links);
  const degrees = Int32Array.from(notes, (_, note) => rowSize(neighbours, note));
  const use = measureUse(scan);
  const isIndex = (note: number): boolean =>
    notes[note]?.role === 'index' ||
    ((use.listed[note] ?? 0) >= K.indexLinks &&
      (use.listed[note] ?? 0) * K.indexWords > (use.ownWords[note] ?? 0));
  const isLabel = (target: number): boolean =>
    scan.targets.kindOf(target) !== 'source' &&
    (use.users[target] ?? 0) >= K.labelUsers &&
    (use.asideUsers[target] ?? 0) >= K.labelShare * (use.users[target] ?? 0);

  const conductance = Float32Array.from(use.users, (users, target) => {
    const reach = Math.max(users, degrees[target] ?? 0, 2);
    const role = notes[target]?.role;
    const damping =
      role === 'index'
        ? 0
        : role === 'dated'
          ? K.datedPass
          : isIndex(target)
            ? K.indexPass
            : isLabel(target)
              ? K.labelPass
              : 1;
    return damping * rarity(reach, notes.length) * (2 / reach) ** K.reachPower;
  });

  const hubDegree = Math.max(K.hubLeast, K.hubTimes * quantile(degrees, 0.9));
  const fullSubstance = Math.min(
    K.fullWords,
    quantile(
      use.substance.filter((words) => words > 0),
      0.5,
    ),
  );
  const datedShare = notes.filter(({ role }) => role === 'dated').length / notes.length;
  const fitness = Float32Array.from(notes, ({ role }, note) => {
    if (role === 'index' || use.said[note] === 0) return 0;
    const part =
      role === 'dated'
        ? Math.min(1, K.datedFit + datedShare ** 2)
        : isIndex(note)
          ? K.indexFit
          : isLabel(note)
            ? K.labelFit
            : 1;
    const fullness = Math.min(1, ((use.substance[note] ?? 0) + 1) / (fullSubstance + 1)) ** K.fullPower;
    return (part * fullness) / (1 + ((degrees[note] ?? 0) / hubDegree) ** 4) ** K.hubPower;
  });
  const medianDegree = quantile(degrees, 0.5);
  return { neighbours, medianDegree, users: use.users, substance: use.substance, conductance, fitness };
}

function neighboursOf(notes: number, links: readonly Link[]): Rows {
  const ends = buildRows(links.length, (link) => [links[link]?.from ?? 0, links[link]?.to ?? 0]);
  const linksOf = invert(ends, notes);
  return buildRows(notes, (note) =>
    sortedSet([...rowOf(linksOf, note)].flatMap((link) => [...rowOf(ends, link)])).filter(
      (other) => other !== note,
    ),
  );
}

interface Use {
  /** By target: how many notes point at it, and how many of those do so outside a sentence. */
  readonly users: Int32Array;
  readonly asideUsers: Int32Array;
  /** By note: how many other notes it points at. */
  readonly listed: Int32Array;
  readonly ownWords: Int32Array;
  readonly substance: Int32Array;
  /** By note: how many passages it has beside headings and template text. */
  readonly said: Int32Array;
}

function measureUse(scan: Scan): Use {
  const byNote = (): Int32Array => new Int32Array(scan.notes.length);
  const byTarget = (): Int32Array => new Int32Array(scan.targets.size());
  const use = {
    users: byTarget(),
    asideUsers: byTarget(),
    listed: byNote(),
    ownWords: byNote(),
    substance: byNote(),
    said: byNote(),
  };
  for (let note = 0; note < scan.notes.length; note++) {
    const [first = 0, end = 0] = scan.firstPassages.subarray(note, note + 2);
    for (const target of new Set(rowOf(scan.references, first, end))) {
      increase(use.users, target);
      if (target < scan.notes.length) increase(use.listed, note);
    }
    for (const target of new Set(rowOf(scan.asides, first, end))) {
      increase(use.asideUsers, target);
    }
    for (const passage of passagesIn(scan.firstPassages, note)) {
      if ((scan.copies[passage] ?? 0) >= TEMPLATE_COPIES || scan.roles[passage] === 'heading') continue;
      increase(use.said, note);
      for (const token of rowOf(scan.tokens, passage)) {
        if (isContent(token)) increase(use.substance, note);
        if (isOwnWord(token)) increase(use.ownWords, note);
      }
    }
  }
  return use;
}

function quantile(values: Int32Array, share: number): number {
  return values.toSorted()[Math.floor((values.length - 1) * share)] ?? 0;
}
