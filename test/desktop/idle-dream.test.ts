import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { localDate } from '../../app/contract/dates.ts';
import { lacks } from '../support/needs.ts';
import { contentsOf } from '../support/scratch.ts';
import { call } from './support/app.ts';
import { makeHome, startApp, useDesktop } from './support/fixtures.ts';
import { dreamsDone, episodesIn, firstPoll, query, runsIn } from './support/journal.ts';
import { until } from './support/wait.ts';

const IDLE_SECONDS = 3;
const COOLDOWN_MS = 6000;

describe.skipIf(lacks('desktop'))('the tray app', () => {
  const desktop = useDesktop();

  it('dreams when the user leaves, within its limits, and keeps their verdicts', async () => {
    const settings = {
      pollSeconds: 1,
      idleSeconds: IDLE_SECONDS,
      cooldownMinutes: COOLDOWN_MS / 60_000,
      dailyCap: 2,
    };
    const { home, notes } = makeHome(settings);
    const notesBefore = contentsOf(notes);

    const leave = desktop.keepBusy();
    const app = await startApp(desktop, { home, hidden: true });
    await firstPoll(home);
    await delay(2 * IDLE_SECONDS * 1000);
    expect(episodesIn(home)).toEqual([]);
    expect(app.electron.windows()).toEqual([]);

    await leave();
    const triedMs = () => query<{ ms: number }>(home, 'SELECT tried_ms AS ms FROM schedule')[0]!.ms;
    const firstMs = await until('the first dream to start', triedMs);
    await dreamsDone(home, 2);
    expect(triedMs() - firstMs).toBeGreaterThanOrEqual(COOLDOWN_MS);
    const [logFile] = readdirSync(join(home, 'dreams'));
    expect(readFileSync(join(home, 'dreams', logFile!), 'utf8')).toMatch(/^## \d\d:\d\d — idle dream$/m);

    await until('the cooldown to end', () => Date.now() > triedMs() + COOLDOWN_MS);
    await desktop.moveMouse();
    await until('a skipped dream', () => runsIn(home).some(({ reason }) => reason?.includes('cap of 2')));
    expect(episodesIn(home)).toMatchObject([{ trigger: 'idle' }, { trigger: 'idle' }]);

    await desktop.useTrayMenu('Down', 'Return');
    const page = await app.window();
    await page.getByRole('button', { name: /^Promote/ }).click();
    await page.getByRole('button', { name: 'Next', exact: true }).click();
    await page.getByRole('button', { name: /^Dismiss/ }).click();
    const date = localDate(Date.now());
    const judged = await until('both verdicts', async () => {
      const { fragments } = await call(page, 'morning', { date });
      return fragments[1]?.verdict ? fragments.slice(0, 2) : null;
    });
    expect(judged.map(({ verdict }) => verdict)).toEqual(['promoted', 'dismissed']);
    await app.quit();

    const reopened = await (await startApp(desktop, { home })).window();
    expect((await call(reopened, 'morning', { date })).fragments.slice(0, 2)).toEqual(judged);
    const status = await call(reopened, 'status');
    expect(status.reason).toContain('cap of 2');
    expect(status.idleSources[0]).toMatchObject({ name: 'powerMonitor', inUse: true });
    expect(episodesIn(home)).toHaveLength(2);
    expect(contentsOf(notes)).toEqual(notesBefore);
  });
});
