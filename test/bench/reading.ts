// Times the built command line on generated vaults. Usage: node test/bench/reading.ts [COUNT or FOLDER]...
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { packageFile } from '../../app/home/paths.ts';
import { generateVault } from './generate-vault.ts';

const SIZES = ['1000', '10000', '100000'];
/** A run longer than this is steady enough not to be repeated. */
const STEADY_SECONDS = 5;
/** The index reads a file again for as long as it is younger than this. */
const SETTLING_MS = 2000;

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

function medianOf(run: () => ReturnType<typeof time>) {
  const first = run();
  return first.seconds > STEADY_SECONDS
    ? first
    : [first, run(), run()].sort((a, b) => a.seconds - b.seconds)[1];
}

function measure(notes: string, home: string) {
  const lull = (...args: string[]) =>
    time([packageFile('out/cli/lull.js'), ...args, '--notes', notes, '--json'], home);
  const bare = medianOf(() => time(['-e', JUST_READ, notes], home));
  const cold = medianOf(() => {
    rmSync(home, { recursive: true, force: true });
    return lull('graph');
  });
  const warm = medianOf(() => lull('graph'));
  const episode = medianOf(() => lull('dream', '--seed', '1'));
  time([join(import.meta.dirname, 'stand-in-vectors.ts'), notes, home], home);
  const echoes = medianOf(() => lull('dream', '--seed', '1'));
  const shown = ({ seconds }: typeof bare) =>
    `${seconds.toFixed(2)} s (${(seconds / bare.seconds).toFixed(1)}×)`;
  return {
    'just reading': `${bare.seconds.toFixed(2)} s`,
    'cold graph': shown(cold),
    'unchanged graph': shown(warm),
    'dream (re-read and episode)': shown(episode),
    'with echoes': `${echoes.seconds.toFixed(2)} s (${(echoes.seconds / episode.seconds).toFixed(2)}× a dream)`,
    'peak, reading': `${Math.max(cold.mebibytes, warm.mebibytes).toFixed(0)} MiB`,
    'peak, dreaming': `${episode.mebibytes.toFixed(0)} MiB`,
    'peak, with echoes': `${echoes.mebibytes.toFixed(0)} MiB`,
  };
}

const rows: Record<string, ReturnType<typeof measure>> = {};
for (const subject of process.argv.length > 2 ? process.argv.slice(2) : SIZES) {
  const scratch = mkdtempSync(join(tmpdir(), 'lull-bench-'));
  try {
    const isCount = /^\d+$/.test(subject);
    const notes = isCount ? join(scratch, 'notes') : subject;
    if (isCount) generateVault(notes, Number(subject));
    await setTimeout(SETTLING_MS);
    const name = isCount ? `${Number(subject).toLocaleString('en')} notes` : basename(subject);
    rows[name] = measure(notes, join(scratch, 'home'));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
console.log('Reading: whole processes, with the files in the system’s cache');
console.table(rows);
