import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS, HOUR_MS, localDate, MINUTE_MS } from '../../app/contract/dates.ts';
import { unwatched } from '../../app/contract/work.ts';
import { narrativeOf } from '../../app/journal/sleep/diary.ts';
import { jobActions } from '../../app/runtime/jobs/actions.ts';
import type { Worker } from '../../app/runtime/jobs/protocol.ts';
import { openSession } from '../../app/runtime/session.ts';
import { scriptedServer, sendCompletion } from '../model/support/scripted-server.ts';
import { coin } from '../sleep/support/scripted-model.ts';
import { backdate } from '../support/scratch.ts';
import { laptop } from './loop-support.ts';

const DAYS = 4;
const reply = JSON.stringify({
  ...{ passage: 1, feeling: 'anger', intensity: 0.9 },
  ...{ dream: 'I row a wardrobe across the kitchen while the spoons sing my name.' },
  ...{ relation: 'Both notes lean on patience, since each rewards slow and steady work.', keep: true },
});

/**
 * Some days of a laptop that suspends after so many idle minutes, unless it is kept awake. Its user writes each
 * morning, leaves it for lunch and again in the afternoon, and closes its lid at night. The jobs are real.
 */
async function liveWith(sleepsAfterMinutes: number, power: 'mains' | 'battery') {
  const server = await scriptedServer((_, response) => sendCompletion(response, { content: reply }));
  // The budget is too small for a cycle, which is not what is tested here.
  const { home, notes, machine, clock, start } = laptop({
    model: server.model,
    dailyTokens: 12_000,
    dailyCap: 1,
  });
  const now = vi.spyOn(Date, 'now').mockImplementation(() => clock().nowMs);
  onTestFinished(() => now.mockRestore());
  for (const path of readdirSync(notes, { recursive: true }))
    backdate(join(notes, path), now() - 90 * DAY_MS);
  machine.power = power;

  /** Runs a job in this process, where the clock is the laptop's. */
  const lull = start((): Worker => {
    let [answer, exit] = [(message: unknown) => void message, () => {}];
    return {
      async send({ name, input }) {
        const session = openSession(home);
        const value = await jobActions[name](session.context(), input, unwatched).finally(session.close);
        answer({ type: 'reply', reply: { ok: true, value } });
      },
      onMessage: (listener) => (answer = listener),
      onExit: (listener) => (exit = listener),
      kill: () => exit(),
    };
  });
  await lull.jobs.run('refresh', undefined);

  async function minute(isTyping: boolean) {
    machine.uptimeMs += MINUTE_MS;
    machine.idleSeconds = isTyping ? 0 : machine.idleSeconds + 60;
    // The second poll is the one that follows a dream.
    await lull.poll();
    await lull.poll();
    await vi.waitUntil(() => lull.jobs.running().length === 0, { timeout: 50_000, interval: 5 });
  }
  async function suspendUntil(hour: number, day: number) {
    lull.loop.noteSleep();
    await lull.poll();
    // The laptop's clock begins at six.
    machine.uptimeMs = day * DAY_MS + (hour - 6) * HOUR_MS;
    lull.loop.noteSleep();
  }
  /** Gives the minutes for which the laptop stays awake, once the user has worked a little and left. */
  async function visit(hour: number, day: number) {
    await suspendUntil(hour, day);
    for (let typed = 0; typed < 3; typed++) await minute(true);
    let idle = 0;
    for (; (idle < sleepsAfterMinutes || machine.wakeLocks > 0) && idle < 120; idle++) await minute(false);
    return idle;
  }

  const [days, lunches, afternoons] = [[], [], []];
  for (let day = 0; day < DAYS; day++) {
    await suspendUntil(9, day);
    days.push(localDate(now()));
    const file = join(notes, `day-${day}.md`);
    appendFileSync(file, `He took the credit for the ${coin(day)} report. I am shaking with rage.\n`);
    backdate(file, now());
    lunches.push(await visit(12, day));
    afternoons.push(await visit(16, day));
  }
  const diary = days.map((day) => narrativeOf(lull.session.journal(), day) !== null);
  return { diary, lunches, afternoons };
}

test.each([5, 10])(
  'a laptop that sleeps after %i minutes, and is never on at night, gets a diary of each finished day',
  async (minutes) => {
    expect(await liveWith(minutes, 'mains')).toEqual({
      diary: [true, true, true, false],
      lunches: Array(DAYS).fill(15),
      afternoons: Array(DAYS).fill(minutes),
    });
  },
);

test('on battery it sleeps when it would without Lull', async () => {
  expect(await liveWith(5, 'battery')).toEqual({
    diary: Array(DAYS).fill(false),
    lunches: Array(DAYS).fill(5),
    afternoons: Array(DAYS).fill(5),
  });
});
