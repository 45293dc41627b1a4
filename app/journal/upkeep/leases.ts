import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { codeOf } from '../../contract/errors.ts';
import { execute, selectOne, transact, type Journal } from '../sql.ts';

/** The right to do one kind of work, which ends when it expires or its process dies. */
export interface Lease {
  readonly name: string;
  readonly token: string;
}

const leaseRow = z.object({ pid: z.number(), renewed_ms: z.number(), duration_ms: z.number() });

function isAlive(pid: number): boolean {
  try {
    // Signal 0 only asks. A process that may not be signalled is another user's, so not Lull.
    return process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === 'ESRCH' || codeOf(error) === 'EPERM') return false;
    throw error;
  }
}

export function isLeased(journal: Journal, name: string, nowMs: number): boolean {
  const held = selectOne(journal, leaseRow, 'SELECT * FROM leases WHERE name = @name', { name });
  // The distance counts either way, or a clock set back would keep a lease for as long.
  return held !== null && Math.abs(nowMs - held.renewed_ms) < held.duration_ms && isAlive(held.pid);
}

/** Null if it is held. May be called inside the transaction that checks whether the work is due. */
export function claimLease(journal: Journal, name: string, nowMs: number, durationMs: number): Lease | null {
  return transact(journal, () => {
    if (isLeased(journal, name, nowMs)) return null;
    const lease = { name, token: randomUUID() };
    execute(journal, 'INSERT OR REPLACE INTO leases VALUES (@name, @token, @pid, @nowMs, @durationMs)', {
      ...lease,
      pid: process.pid,
      nowMs,
      durationMs,
    });
    return lease;
  });
}

/** False if it expired and another process has claimed it. */
export function renewLease(journal: Journal, { name, token }: Lease, nowMs: number): boolean {
  const sql = 'UPDATE leases SET renewed_ms = @nowMs WHERE name = @name AND token = @token';
  return execute(journal, sql, { name, token, nowMs }) > 0;
}

export function releaseLease(journal: Journal, { name, token }: Lease): void {
  execute(journal, 'DELETE FROM leases WHERE name = @name AND token = @token', { name, token });
}
