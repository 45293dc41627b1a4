import { readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';

/** Lets everything else on the machine go first. */
export function lowerPriority(): void {
  // On Linux each thread has its own priority, and a model's threads inherit theirs from Node's pool.
  const ids = process.platform === 'linux' ? readdirSync('/proc/self/task').map(Number) : [process.pid];
  for (const id of ids) {
    try {
      setPriority(id, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // The thread has ended, or its priority is lower already.
    }
  }
}
