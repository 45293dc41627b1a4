import type { Journal } from './open.ts';

/** Counters that move when the journal is written to. Reading them reads no table. */
export function changeCounters(journal: Journal): { readonly byOthers: number; readonly byUs: number } {
  return {
    byOthers: Number(journal.pragma('data_version', { simple: true })),
    byUs: Number(journal.prepare('SELECT total_changes()').pluck().get()),
  };
}
