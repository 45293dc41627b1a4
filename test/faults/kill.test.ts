import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildSync } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../../app/contract/random.ts';
import { packageFile } from '../../app/home/paths.ts';
import { memory, TWIN_MEMORIES } from '../support/agent-memory.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';

const BUSY_USER = packageFile('out/test/busy-user.js');
const BUSY_TIDIER = packageFile('out/test/busy-tidier.js');
const ACTIVITIES = ['dream', 'verdict', 'write', 'undo'];
const [ROUNDS, KILLS_PER_ROUND] = [25, 8];

// Bundled, because 200 starts from TypeScript sources would take minutes.
beforeAll(() => {
  buildSync({
    entryPoints: ['busy-user.ts', 'busy-tidier.ts'].map((name) => join(import.meta.dirname, name)),
    outdir: packageFile('out/test'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['better-sqlite3', 'node-llama-cpp'],
    define: { __filename: 'import.meta.filename' },
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
});

/** Kills the user `delayMs` after it starts on `activity`, or on a second dream if the pairs have run out. */
async function killDuring(home: string, activity: string, delayMs: number, program = [BUSY_USER]) {
  const env = { ...process.env, LULL_HOME: home, NODE_COMPILE_CACHE: packageFile('out/test/cache') };
  const child = spawn(process.execPath, program, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const events = [];
  let timer;
  for await (const line of createInterface(child.stdout)) {
    events.push(JSON.parse(line));
    const isTime =
      events.at(-1).doing === activity || events.filter(({ doing }) => doing === 'dream').length > 1;
    if (isTime) timer ??= setTimeout(() => child.kill('SIGKILL'), delayMs);
  }
  await closed;
  expect(timer && child.killed, 'the process ended by itself').toBe(true);
  return events;
}

test.each(Array.from({ length: ROUNDS }, (_, seed) => seed))(
  'kill -9 at random moments, round %i',
  async (seed) => {
    const random = seededRandom(seed);
    const lull = startLull();
    const original = contentsOf(lull.notes);
    const acknowledged = new Map();

    for (let kill = 0; kill < KILLS_PER_ROUND; kill++) {
      const activity = ACTIVITIES[kill % ACTIVITIES.length];
      const events = await killDuring(lull.home.root, activity, random() * (activity === 'dream' ? 120 : 25));
      for (const { id, verdict } of events) if (verdict) acknowledged.set(id, verdict);

      // No note is half-written: each is as it was, or has the whole line.
      const edit = events.findLast((event) => event.edit)?.edit;
      const notes = contentsOf(lull.notes);
      const changed = Object.keys(original).filter((path) => notes[path] !== original[path]);
      for (const path of changed) {
        expect([path, notes[path]]).toEqual([
          edit.path,
          original[path] + Buffer.from(edit.addition).toString('latin1'),
        ]);
      }

      expect(lull.session.journal().pragma('integrity_check', { simple: true })).toBe('ok');
      await lull.call('refresh');
      const fragments = lull.all();
      for (const [id, verdict] of acknowledged)
        expect(fragments.find((fragment) => fragment.id === id).verdict).toBe(verdict);

      const logs = fragments.length > 0 ? Object.values(contentsOf(lull.home.dreamsFolder)) : [];
      expect(logs.join('').match(/^- \*\*/gm) ?? []).toHaveLength(fragments.length);
      for (const log of logs) expect(log).toMatch(/findings\.\n\n<!-- seal: \w+ -->\n$/);

      // The journal knows of exactly the line that is there, and can take it out.
      const written = fragments.filter((fragment) => fragment.written);
      expect(written.map((fragment) => fragment.written.path)).toEqual(changed);
      for (const { id } of written) await lull.call('undo', { id });
      expect(contentsOf(lull.notes)).toMatchObject(original);
      lull.session.close();
    }
    expect(acknowledged.size).toBeGreaterThan(0);
  },
);

test.each([0, 1])(
  'kill -9 during an edit of several files leaves all of it or none, round %i',
  async (seed) => {
    const random = seededRandom(seed);
    const lull = startLull({ notes: scratchFolder(TWIN_MEMORIES) });
    const text = memory('Releases', 'When to tag', 'After the changelog.');
    const twin = async () =>
      (await lull.call('tidy', { limit: 1 })).find(({ type }) => type === 'twin').items[0];
    const original = contentsOf(lull.notes);

    for (let kill = 0; kill < KILLS_PER_ROUND; kill++) {
      const { id } = await twin();
      await lull.call('applyItems', { ids: [id], choice: 'merge', text });
      const merged = contentsOf(lull.notes);
      await lull.call('undo', {});

      await killDuring(lull.home.root, kill % 2 ? 'undo' : 'write', random() * 12, [
        BUSY_TIDIER,
        (await twin()).id,
        text,
      ]);
      if (!(await twin())) {
        expect(contentsOf(lull.notes)).toMatchObject(merged);
        await lull.call('undo', {});
      }
      // A kill may leave the temporary file of one that was being made.
      const files = Object.entries(contentsOf(lull.notes)).filter(([path]) => !/\.txt\.\d+$/.test(path));
      expect(Object.fromEntries(files)).toEqual(original);
    }
  },
);
