import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../app/contract/dates.ts';
import { changesByUs } from '../../app/journal/open.ts';
import { execute } from '../../app/journal/sql.ts';
import { claimDream } from '../../app/runtime/dream-scheduler.ts';
import { after } from '../schedule/moments.ts';
import { laptop } from './loop-support.ts';

describe('the loop', () => {
  it('dreams after 15 idle minutes, and keeps cooldown and cap across restarts', async () => {
    const { start, pass } = laptop({ dailyCap: 2 });
    let lull = start();
    await pass(1, 'typing', lull);
    await pass(14, 'away', lull);
    expect(lull.episodes()).toBe(0);
    await pass(1, 'away', lull);
    expect(lull.episodes()).toBe(1);
    expect(lull.status()).toMatchObject({ state: 'unread', reason: expect.stringContaining('Cooling') });

    await lull.loop.close();
    lull = start();
    await pass(29, 'away', lull);
    expect(lull.episodes()).toBe(1);
    await pass(1, 'away', lull);
    expect(lull.episodes()).toBe(2);

    await lull.loop.close();
    lull = start();
    await pass(90, 'away', lull);
    expect(lull.episodes()).toBe(2);
    expect(lull.runs().at(-1)).toMatchObject({ outcome: 'skipped', reason: 'Today’s cap of 2 is reached.' });
  });

  it('never doubles an episode or exceeds the cap beside another', async () => {
    const { start, pass } = laptop({ idleSeconds: 60, cooldownMinutes: 2, dailyCap: 2 });
    const both = [start(), start()];
    await pass(2, 'away', ...both);
    expect(both[0]!.episodes()).toBe(1);
    await pass(10, 'away', ...both);
    expect(both[0]!.episodes()).toBe(2);
  });

  it('is not held up by the lease of a process that has died', async () => {
    const { start, pass } = laptop({ idleSeconds: 60 });
    const lull = start();
    const lease = { pid: spawnSync(process.execPath, ['-v']).pid, nowMs: Date.now(), durationMs: 9 * DAY_MS };
    execute(
      lull.session.journal(),
      `INSERT INTO leases VALUES ('dream', '', @pid, @nowMs, @durationMs)`,
      lease,
    );
    await pass(2, 'away', lull);
    expect(lull.episodes()).toBe(1);
  });

  it('keeps a pause through a sleep and a restart, and says once why an absence brought nothing', async () => {
    const { start, pass, machine } = laptop();
    const first = start();
    await first.loop.pause(null);
    first.loop.noteSleep();
    await first.loop.close();
    machine.uptimeMs += 2 * DAY_MS;

    const lull = start();
    await pass(40, 'away', lull);
    await lull.loop.catchUp();
    expect(lull.runs()).toMatchObject([{ outcome: 'skipped', reason: 'Paused.' }]);
    expect(lull.status()).toMatchObject({ pause: { untilMs: null }, next: 'Lull rests until you resume.' });
  });

  it('fills the morning of someone who always shuts the lid, once', async () => {
    const { start, pass, machine } = laptop();
    const lull = start();
    await pass(5, 'typing', lull);
    machine.uptimeMs += DAY_MS;
    await pass(5, 'typing', lull);
    expect(lull.episodes()).toBe(0);

    await lull.loop.catchUp();
    expect(lull.status().unread).toBe(5);
    await pass(40, 'typing', lull);
    await lull.loop.catchUp();
    expect(lull.runs()).toMatchObject([{ name: 'catch-up', outcome: 'done' }]);
  });

  it('loses none of the cap to a catch-up whose process has frozen', async () => {
    const { start, pass, machine, clock } = laptop({ cooldownMinutes: 0 });
    const lull = start();
    await pass(1, 'typing', lull);
    machine.uptimeMs += DAY_MS;
    const presence = after([0]);
    const reading = { ...presence.reading, clock: clock() };
    const claim = claimDream(lull.session.context(), { ...presence, reading }, true);
    expect(claim).toMatchObject({ trigger: 'catch-up', episodes: 8 });

    // Its lease is all that it leaves behind, and that runs out.
    await lull.loop.catchUp();
    expect(lull.episodes()).toBe(0);
    await pass(4, 'typing', lull);
    await lull.loop.catchUp();
    expect(lull.status().unread).toBe(5);
  });

  it('writes nothing on polls that change nothing', async () => {
    const { start, pass, home } = laptop({ dailyCap: 1 });
    const lull = start();
    await pass(17, 'away', lull);
    const writes = () => [changesByUs(lull.session.journal()), statSync(`${home.journalFile}-wal`).mtimeMs];
    const before = writes();
    await pass(100, 'away', lull);
    await pass(100, 'typing', lull);
    expect(writes()).toEqual(before);
  });

  it('stops at malformed settings, says why, and carries on once they are mended', async () => {
    const { start, pass, home, writeSettings } = laptop({ idleSeconds: 60 });
    const lull = start();
    writeFileSync(home.settingsFile, '{ "notes": [');
    await pass(5, 'away', lull);
    expect(lull.episodes()).toBe(0);
    expect(lull.status()).toMatchObject({
      state: 'trouble',
      settingsProblem: expect.stringContaining('not valid JSON'),
    });
    expect(readFileSync(home.settingsFile, 'utf8')).toBe('{ "notes": [');
    expect(readFileSync(join(home.logsFolder, 'lull.log'), 'utf8').match(/The poll failed/g)).toHaveLength(1);

    writeSettings();
    await pass(1, 'away', lull);
    expect(lull.episodes()).toBe(1);
    expect(lull.status()).toMatchObject({ state: 'unread', settingsProblem: null });
  });

  it('shows a missing folder as trouble, and spends none of the cap on it', async () => {
    const { start, pass, notes } = laptop({ idleSeconds: 60, cooldownMinutes: 2, dailyCap: 1 });
    const lull = start();
    renameSync(notes, `${notes}-away`);
    await pass(2, 'away', lull).finally(() => renameSync(`${notes}-away`, notes));
    expect(lull.status()).toMatchObject({ state: 'trouble', reason: expect.stringContaining(notes) });

    await pass(2, 'away', lull);
    expect(lull.runs().map(({ outcome }) => outcome)).toEqual(['failed', 'done']);
    expect(lull.status().state).toBe('unread');
  });

  it('hides what came of a note as soon as the settings exclude it', async () => {
    const { start, pass, writeSettings } = laptop({ idleSeconds: 60 });
    const lull = start();
    await pass(2, 'away', lull);
    expect(lull.status().unread).toBeGreaterThan(0);
    writeSettings({ exclude: ['**'] });
    await pass(1, 'typing', lull);
    expect(lull.status().unread).toBe(0);
  });
});
