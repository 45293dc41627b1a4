import { writeFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { ToWorker, Worker } from '../../app/runtime/jobs/protocol.ts';
import { nightDate } from '../../app/contract/dates.ts';
import { saveUnattendedNight } from '../../app/journal/sleep/model-use.ts';
import { laptop } from './loop-support.ts';

/** The loop, with a worker for `sleep` that works until it is told to stop or made to crash. No model is asked. */
function withModel(settings = {}) {
  const world = laptop({ dailyCap: 0, model: { url: 'http://127.0.0.1:1/v1', name: 'unused' }, ...settings });
  const told: ToWorker[] = [];
  let crash = () => {};
  const lull = world.start((): Worker => {
    let [reply, exit] = [(message: unknown) => void message, () => {}];
    crash = () => exit();
    return {
      send(message) {
        told.push(message);
        if (message.type === 'stop') reply({ type: 'reply', reply: { ok: false, message: message.reason } });
      },
      onMessage: (listener) => (reply = listener),
      onExit: (listener) => (exit = listener),
      kill: () => exit(),
    };
  });
  const starts = () => told.filter(({ type }) => type === 'run').length;
  const skips = () =>
    lull
      .runs()
      .filter(({ name }) => name === 'sleep')
      .map(({ reason }) => reason);
  return { ...world, lull, told, starts, skips, crash: () => crash() };
}

type World = ReturnType<typeof withModel>;

describe('unattended model work', () => {
  it('starts after 15 idle minutes on mains, and keeps the machine awake', async () => {
    const { lull, pass, machine, told } = withModel();
    await pass(15, 'away', lull);
    expect(told).toEqual([]);
    await pass(3, 'away', lull);
    expect(told).toMatchObject([
      { type: 'run', name: 'sleep', input: { trigger: 'idle' }, isBackground: true },
    ]);
    expect(machine.wakeLocks).toBe(1);
    expect(lull.status().state).toBe('dreaming');
  });

  it.each<[string, (world: World) => unknown, RegExp]>([
    ['the user returns', ({ machine }) => (machine.idleSeconds = 0), /came back/],
    ['the machine is unplugged', ({ machine }) => (machine.power = 'battery'), /battery/],
    ['the machine suspends', ({ lull }) => lull.loop.noteSleep(), /went to sleep/],
    [
      'the machine has slept without saying so',
      ({ machine }) => (machine.uptimeMs += 600_000),
      /went to sleep/,
    ],
    ['the user pauses', ({ lull }) => lull.loop.pause(60), /paused/],

    ['the settings break', ({ home }) => writeFileSync(home.settingsFile, '{'), /not valid JSON/],
    [
      'the model is taken out of the settings',
      ({ writeSettings }) => writeSettings({ model: null }),
      /switched off/,
    ],
  ])('stops when %s, long before the next ordinary poll', async (_, happen, reason) => {
    const world = withModel();
    await world.pass(17, 'away', world.lull);
    await happen(world);
    await vi.waitUntil(() => world.machine.wakeLocks === 0, 30_000);
    expect(world.told).toMatchObject([
      { type: 'run' },
      { type: 'stop', reason: expect.stringMatching(reason) },
    ]);
  });

  it('stops when a note is excluded, and has the notes read again', async () => {
    const { lull, pass, told, writeSettings } = withModel();
    await pass(17, 'away', lull);
    writeSettings({ exclude: ['Family'] });
    await vi.waitUntil(() => told.length === 3, 30_000);
    expect(told).toMatchObject([{ name: 'sleep' }, { type: 'stop' }, { name: 'refresh' }]);
  });

  it.each([
    [{ power: 'battery' }, 'The machine is on battery.'],
    [{ load: 0.9 }, 'The machine is busy with other work.'],
  ])('waits with %j, and says so once', async (state, reason) => {
    const { lull, pass, machine, starts, skips } = withModel();
    Object.assign(machine, state);
    await pass(30, 'away', lull);
    expect([starts(), skips()]).toEqual([0, [reason]]);
    Object.assign(machine, { power: 'mains', load: 0.1 });
    await pass(2, 'away', lull);
    expect(starts()).toBe(1);
  });

  it('rests for a cooldown after a crash', async () => {
    const { lull, pass, machine, starts, skips, crash } = withModel();
    await pass(17, 'away', lull);
    crash();
    await vi.waitUntil(() => machine.wakeLocks === 0);
    await pass(29, 'away', lull);
    expect([starts(), skips()]).toEqual([1, ['The worker process crashed.']]);
    await pass(2, 'away', lull);
    expect(starts()).toBe(2);
  });
});

describe('the wait for an absence', () => {
  it('keeps the machine awake from the first quiet minute', async () => {
    const { lull, pass, machine, starts } = withModel();
    await pass(5, 'typing', lull);
    expect(machine.wakeLocks).toBe(0);
    await pass(1, 'away', lull);
    expect([machine.wakeLocks, starts()]).toEqual([1, 0]);
  });

  const nextPoll = (change: (world: World) => unknown) => async (world: World) => {
    change(world);
    await world.lull.poll();
  };

  it.each<[string, (world: World) => unknown]>([
    ['the user returns', nextPoll(({ machine }) => (machine.idleSeconds = 0))],
    ['idle time cannot be read', nextPoll(({ machine }) => (machine.idleSeconds = null))],
    ['the machine is unplugged', nextPoll(({ machine }) => (machine.power = 'battery'))],
    ['the power is unknown', nextPoll(({ machine }) => (machine.power = 'unknown'))],
    ['the lid is closed', ({ lull }) => lull.loop.noteSleep()],
    ['it has slept without saying so', nextPoll(({ machine }) => (machine.uptimeMs += 600_000))],
    ['the user pauses', ({ lull }) => lull.loop.pause(60)],
    ['the settings break', nextPoll(({ home }) => writeFileSync(home.settingsFile, '{'))],
    ['the model is switched off', nextPoll(({ writeSettings }) => writeSettings({ model: null }))],
    ['the threshold is set to hours', nextPoll(({ writeSettings }) => writeSettings({ idleSeconds: 7200 }))],
    [
      'another process has done the work',
      nextPoll(({ lull }) => {
        const nowMs = lull.session.context().now();
        saveUnattendedNight(lull.session.journal(), nightDate(nowMs), {
          outcome: 'done',
          failures: 0,
          atMs: nowMs,
        });
      }),
    ],
    ['Lull is quit', ({ lull }) => lull.loop.close()],
  ])('lets it sleep when %s', async (_, happen) => {
    const world = withModel();
    await world.pass(4, 'away', world.lull);
    expect(world.machine.wakeLocks).toBe(1);
    await happen(world);
    expect(world.machine.wakeLocks).toBe(0);
  });

  it('lets it sleep when it is unplugged while the floor dreams', async () => {
    const { lull, machine, told } = withModel({ dailyCap: 8, idleSeconds: 120 });
    for (; told.length === 0; await lull.loop.poll()) {
      machine.uptimeMs += 60_000;
      machine.idleSeconds += 60;
    }
    expect([told, machine.wakeLocks]).toMatchObject([[{ name: 'dream' }], 1]);
    machine.power = 'battery';
    await lull.loop.poll();
    expect(machine.wakeLocks).toBe(0);
  });

  it('gives up a quarter of an hour after the threshold, on a machine that stays busy', async () => {
    const { lull, pass, machine, starts } = withModel();
    machine.load = 0.9;
    await pass(30, 'away', lull);
    expect(machine.wakeLocks).toBe(1);
    await pass(1, 'away', lull);
    expect([machine.wakeLocks, starts()]).toEqual([0, 0]);
  });

  it('looks again within a minute, however seldom Lull polls otherwise', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const { lull, pass, machine } = withModel({ pollSeconds: 3600 });
    await pass(4, 'away', lull);
    expect(machine.wakeLocks).toBe(1);
    machine.power = 'battery';
    await vi.advanceTimersByTimeAsync(60_000);
    expect(machine.wakeLocks).toBe(0);
  });
});
