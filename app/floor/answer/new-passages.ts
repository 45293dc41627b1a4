import type { Corpus, Passage } from '../../contract/graph.ts';
import { highest } from '../../contract/random.ts';
import { bytesIn } from '../../text/prose.ts';
import { lowerBound } from '../../text/sparse-rows.ts';
import { WRITING } from './weights.ts';

export interface NewPassage {
  readonly note: number;
  /** Its place among the passages of its note. */
  readonly at: number;
  readonly passage: Passage;
  readonly writtenMs: number;
}

/** The prose that the user has written after `sinceMs`, newest first. What arrived in bulk is left out. */
export function findNewPassages({ graph, passagesOf }: Corpus, sinceMs: number): NewPassage[] {
  const saves = graph.notes.flatMap(({ writtenMs: changedMs, role }, note) => {
    if (changedMs <= sinceMs || role === 'index') return [];
    const fresh = passagesOf(note).flatMap((passage, at) => {
      const { writtenMs } = passage;
      return writtenMs !== null && writtenMs > sinceMs ? { note, at, passage, writtenMs } : [];
    });
    return Array.from(
      Map.groupBy(fresh, ({ writtenMs }) => writtenMs),
      ([atMs, passages]) => ({ atMs, passages }),
    );
  });
  const isInBurst = burstTest(saves.map(({ atMs }) => atMs));
  const written = saves
    .filter(({ atMs, passages }) => !isInBurst(atMs) && !isPasted(passages))
    .flatMap(({ passages }) => passages.filter(({ passage }) => passage.role === 'prose'));
  return highest(written, WRITING.passages, ({ writtenMs }) => writtenMs);
}

/**
 * A time no later than the folder's first read: that of the latest note which is still as it was then. Files that were
 * copied in since, with their old times, come before it.
 */
export function firstReadMs({ graph, passagesOf }: Corpus): number {
  const latest = highest(graph.notes.entries(), Infinity, ([, { writtenMs }]) => writtenMs).find(([note]) => {
    const passages = passagesOf(note);
    return passages.length > 0 && passages.every(({ writtenMs }) => writtenMs === null);
  });
  return latest?.[1].writtenMs ?? 0;
}

function burstTest(timesMs: readonly number[]): (atMs: number) => boolean {
  const sorted = Float64Array.from(timesMs).sort();
  const reachMs = WRITING.burstSeconds * 1000;
  return (atMs) => lowerBound(sorted, atMs + reachMs) - lowerBound(sorted, atMs - reachMs) > WRITING.maxNotes;
}

function isPasted(passages: readonly NewPassage[]): boolean {
  return bytesIn(passages.map(({ passage }) => passage.text).join('')) > WRITING.maxPastedBytes;
}
