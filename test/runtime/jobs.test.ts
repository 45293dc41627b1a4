import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MINUTE_MS } from '../../app/contract/dates.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { packageFile } from '../../app/home/paths.ts';
import { recentRuns } from '../../app/journal/upkeep/status.ts';
import { createServices } from '../../app/runtime/services.ts';
import { launchChild } from '../../app/runtime/watch.ts';
import { sampleNotes, scratchFolder } from '../support/scratch.ts';

const REAL_WORKER = packageFile('out/cli/child-worker.js');
const patiently = { timeout: 30_000, interval: 10 };

/** A worker that reports its process id as progress, and then does `what`. */
function misbehaving(what: string) {
  const script = `process.once('message', () =>
    process.send({ type: 'progress', progress: { label: 'Working', done: process.pid, total: 0 } }, () => { ${what} }));`;
  return join(scratchFolder({ 'worker.cjs': script }), 'worker.cjs');
}

/** Real child processes: each job takes the next of `scripts`, and after them the real worker. */
function start(...scripts: string[]) {
  const home = homeAt(scratchFolder({ 'settings.json': JSON.stringify({ notes: [sampleNotes()] }) }));
  const services = createServices(home, () =>
    launchChild(scripts.shift() ?? REAL_WORKER, { ...process.env, LULL_HOME: home.root }),
  );
  onTestFinished(async () => {
    vi.useRealTimers();
    await services.jobs.close();
    services.session.close();
  });
  const { jobs, session } = services;
  return {
    ...services,
    dream: (signal?: AbortSignal) => jobs.run('dream', { trigger: 'asked' }, signal),
    runs: () => recentRuns(session.journal(), 10),
    workerPid: () => vi.waitUntil(() => jobs.running()[0]?.progress?.done, patiently),
  };
}

const isAlive = (pid: number) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

describe('a job', () => {
  it('runs in a worker, reports progress and brings back its result', async () => {
    const { dream, jobs, events, runs } = start();
    const labels = new Set();
    events.on('status', () => labels.add(jobs.running()[0]?.progress?.label));
    expect((await dream()).resonances).not.toEqual([]);
    expect([...labels].filter(Boolean)).not.toEqual([]);
    expect(runs()).toMatchObject([{ name: 'dream', outcome: 'done' }]);
    expect(jobs.running()).toEqual([]);
  });

  it('brings back the message of a failure', async () => {
    await expect(start().jobs.run('previewWrite', { id: 999 })).rejects.toThrow(/999/);
  });

  it('that crashes is recorded, and the next one runs', async () => {
    const { dream, runs } = start(misbehaving(`process.kill(process.pid, 'SIGKILL')`));
    await expect(dream()).rejects.toThrow(/crashed/);
    expect(runs()).toMatchObject([
      { name: 'dream', outcome: 'failed', reason: 'The worker process crashed.' },
    ]);
    expect((await dream()).episodes).toBe(1);
  });

  it('that hangs is ended by the watchdog, and the next one runs', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { dream, runs, jobs, events } = start(misbehaving('for (;;);'));
    const hung = expect(dream()).rejects.toThrow(/hung/);
    const pid = await new Promise<number>((resolve) =>
      events.on('status', () => jobs.running()[0]?.progress && resolve(jobs.running()[0]!.progress!.done)),
    );
    vi.advanceTimersByTime(2.5 * MINUTE_MS);
    await hung;
    expect(isAlive(pid)).toBe(false);
    expect(runs()).toMatchObject([{ outcome: 'failed', reason: expect.stringContaining('hung') }]);
    expect((await dream()).episodes).toBe(1);
  });

  it('that does not stop when told is killed', async () => {
    const { dream, runs, workerPid } = start(misbehaving('for (;;);'));
    const stopper = new AbortController();
    const stopped = expect(dream(stopper.signal)).rejects.toThrow('You came back.');
    const pid = await workerPid();
    stopper.abort(new Error('You came back.'));
    await stopped;
    expect(isAlive(pid)).toBe(false);
    expect(runs()).toMatchObject([{ outcome: 'stopped', reason: 'You came back.' }]);
  });

  it.each([
    ['sleep', { trigger: 'asked' }],
    ['downloadModels', undefined],
    ['dream', { trigger: 'asked' }],
  ] as const)('of the window does not wait behind %s', async (name, input) => {
    const { jobs, workerPid } = start(misbehaving('setInterval(() => {}, 1000)'));
    jobs.run(name, input).catch(() => undefined);
    await workerPid();
    expect((await jobs.run('openMorning', { more: false })).quiet).toBe('not-dreamt');
    expect(jobs.running()).toMatchObject([{ name }]);
  });

  it.runIf(process.platform === 'linux')('in the background has low priority in every thread', async () => {
    const script = `import { readdirSync, writeFileSync } from 'node:fs';
      import { getPriority } from 'node:os';
      import ${JSON.stringify(REAL_WORKER)};
      process.on('message', () => writeFileSync(import.meta.filename + '.json',
        JSON.stringify(readdirSync('/proc/self/task').map((id) => getPriority(Number(id))))));`;
    const file = join(scratchFolder({ 'worker.mjs': script }), 'worker.mjs');
    await start(file).dream();
    const priorities = JSON.parse(readFileSync(`${file}.json`, 'utf8'));
    expect(priorities.length).toBeGreaterThan(1);
    expect(Math.min(...priorities)).toBeGreaterThanOrEqual(10);
  });
});
