// Times the built command line on generated vaults. Usage: node test/bench/reading.ts [--usual] [COUNT or FOLDER]...
// `--usual` keeps the usual sizes beside those given. A folder is copied first, since notes are changed in it.
import { spawnSync } from 'node:child_process';
import { appendFileSync, globSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packageFile } from '../../app/home/paths.ts';
import { median, withVault } from './vault.ts';

const SIZES = ['1000', '10000', '100000'];
/** Each kind of run is repeated until it has taken this long, or has been run this often. */
const ENOUGH = { seconds: 10, runs: 7 };

const JUST_READ = `
  const fs = require('node:fs');
  for (const entry of fs.readdirSync(process.argv[1], { recursive: true, withFileTypes: true }))
    if (entry.name.endsWith('.md') && entry.isFile()) fs.readFileSync(entry.parentPath + '/' + entry.name, 'utf8');`;
const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** A whole process, from its start to its exit. */
function time(args: string[], home: string) {
  const startMs = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
    env: { ...process.env, LULL_HOME: home },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`The run failed: ${stderr}`);
  return {
    seconds: (performance.now() - startMs) / 1000,
    mebibytes: Number(stderr.trim().split('\n').at(-1)) / 1024,
  };
}

function measure(notes: string, home: string) {
  const lull = (...args: string[]) =>
    time([packageFile('out/cli/lull.js'), ...args, '--notes', notes, '--json'], home);
  const bareTimes: number[] = [];

  /** Just reading is timed before each run, so that a busy spell of the machine slows both. */
  function repeat(run: (round: number) => ReturnType<typeof time>) {
    const runs = [];
    const startMs = performance.now();
    while (runs.length < ENOUGH.runs && performance.now() - startMs < ENOUGH.seconds * 1000) {
      bareTimes.push(time(['-e', JUST_READ, notes], home).seconds);
      runs.push(run(runs.length));
    }
    return runs;
  }

  const note = join(notes, globSync('**/*.md', { cwd: notes }).sort().at(-2)!);
  let edits = 0;
  const sentence = () => `\n\nA shared garden lasts when trust is tended daily, said entry e${edits++}x.\n`;
  const afterEdit = (...args: string[]) => (appendFileSync(note, sentence()), lull(...args));
  const dream = (round: number) => afterEdit('dream', '--seed', `${round}`);
  const runs = {
    'first graph': repeat(() => (rmSync(home, { recursive: true, force: true }), lull('graph'))),
    'first dream': [lull('dream', '--seed', '0')],
    'graph, unchanged': repeat(() => lull('graph')),
    'dream, one note changed': repeat(dream),
    'ask, one note changed': repeat(() => afterEdit('ask', 'How is trust kept in a shared garden?')),
    'dream, one note added': repeat((round) => {
      writeFileSync(join(notes, `Garden trust ${round}.md`), sentence());
      return lull('dream', '--seed', `${round}`);
    }),
  };
  time([join(import.meta.dirname, 'stand-in-vectors.ts'), notes, home], home);
  const all = { ...runs, 'dream with echoes': repeat((round) => lull('dream', '--seed', `${round}`)) };

  const bare = median(bareTimes);
  const shown = Object.entries(all).map(([name, times]) => {
    const seconds = median(times.map((run) => run.seconds));
    const peak = Math.max(...times.map((run) => run.mebibytes));
    return [name, `${seconds.toFixed(2)} s, ${(seconds / bare).toFixed(1)}×, ${peak.toFixed(0)} MiB`];
  });
  return { 'just reading': `${bare.toFixed(2)} s`, ...Object.fromEntries(shown) };
}

const table: Record<string, Record<string, string>> = {};
const { values, positionals } = parseArgs({
  options: { usual: { type: 'boolean' } },
  allowPositionals: true,
});
for (const subject of [...(values.usual || positionals.length === 0 ? SIZES : []), ...positionals]) {
  await withVault(subject, async ({ name, notes, scratch }) => {
    for (const [work, figures] of Object.entries(measure(notes, join(scratch, 'home'))))
      (table[work] ??= {})[name] = figures;
  });
}
console.log(
  'Whole processes, with the files in the system’s cache: median, times just reading, and peak memory',
);
console.table(table);
