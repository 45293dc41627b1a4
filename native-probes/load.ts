import { cpus } from 'node:os';

/**
 * Each call gives the share of all cores that was in use since the call before, from 0 to 1; the first gives
 * null. It counts processor time, because Windows has no load average.
 */
export function createLoadProbe(): () => number | null {
  let last: { idleMs: number; totalMs: number } | undefined;
  return () => {
    const now = { idleMs: 0, totalMs: 0 };
    for (const { times } of cpus()) {
      now.idleMs += times.idle;
      now.totalMs += times.idle + times.user + times.nice + times.sys + times.irq;
    }
    const before = last;
    last = now;
    if (!before || now.totalMs <= before.totalMs) return null;
    return 1 - (now.idleMs - before.idleMs) / (now.totalMs - before.totalMs);
  };
}
