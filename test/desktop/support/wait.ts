import { setTimeout as delay } from 'node:timers/promises';

/** Asks until the answer is truthy, and gives that answer. */
export async function until<T>(what: string, ask: () => T | Promise<T>, timeoutMs = 60_000) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const answer = await ask();
    if (answer) return answer as NonNullable<T>;
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await delay(50);
  }
}
