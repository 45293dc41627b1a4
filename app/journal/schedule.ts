import { emptyLedger, type Ledger } from '../schedule/ledger.ts';
import type { Journal } from './open.ts';

interface Row {
  readonly boot_ms: number;
  readonly written_ms: number;
  readonly dreamt_ms: number | null;
  readonly tried_ms: number | null;
  readonly day_date: string | null;
  readonly day_ends_ms: number;
  readonly day_episodes: number;
  readonly paused: number;
  readonly paused_until_ms: number | null;
  readonly announced_ms: number | null;
}

export function readLedger(journal: Journal): Ledger {
  const row = journal.prepare<[], Row>('SELECT * FROM schedule').get();
  if (!row) return emptyLedger;
  return {
    bootMs: row.boot_ms,
    writtenMs: row.written_ms,
    dreamtMs: row.dreamt_ms,
    triedMs: row.tried_ms,
    day: row.day_date === null ? null : { date: row.day_date, endsMs: row.day_ends_ms, episodes: row.day_episodes },
    pause: row.paused ? { untilMs: row.paused_until_ms } : null,
    announcedMs: row.announced_ms,
  };
}

export function writeLedger(journal: Journal, ledger: Ledger, nowMs: number): void {
  journal
    .prepare<[Row]>(
      `REPLACE INTO schedule VALUES (1, :boot_ms, :written_ms, :dreamt_ms, :tried_ms, :day_date, :day_ends_ms,
         :day_episodes, :paused, :paused_until_ms, :announced_ms)`,
    )
    .run({
      boot_ms: ledger.bootMs,
      written_ms: nowMs,
      dreamt_ms: ledger.dreamtMs,
      tried_ms: ledger.triedMs,
      day_date: ledger.day?.date ?? null,
      day_ends_ms: ledger.day?.endsMs ?? 0,
      day_episodes: ledger.day?.episodes ?? 0,
      paused: Number(ledger.pause !== null),
      paused_until_ms: ledger.pause?.untilMs ?? null,
      announced_ms: ledger.announcedMs,
    });
}

/**
 * Applies `change` atomically, and says whether it changed anything. It is tried first without a lock: one that
 * gives back the same ledger costs no write, and waits for no other process.
 */
export function changeLedger(journal: Journal, nowMs: number, change: (ledger: Ledger) => Ledger): boolean {
  const changed = (): Ledger | null => {
    const before = readLedger(journal);
    const after = change(before);
    return after === before ? null : after;
  };
  if (!changed()) return false;
  return journal
    .transaction(() => {
      const ledger = changed();
      if (ledger) writeLedger(journal, ledger, nowMs);
      return ledger !== null;
    })
    .immediate();
}
