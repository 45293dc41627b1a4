import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { codeOf, LullError, messageOf } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { maskSecrets } from '../../notes/secrets/mask.ts';
import { searchPath } from './find-program.ts';

/** Of each of its streams, only the end is kept. */
const KEPT_CHARS = 100_000;
const REASON_CHARS = 300;
/** How long its output may stay open after it has ended, as it does if it left a process behind. */
const DRAIN_MS = 500;

interface Run {
  readonly program: readonly [file: string, ...args: string[]];
  readonly input: string;
  readonly seconds: number;
}

/** Runs a program with no shell, in an empty folder that is then removed, and gives what it printed. */
export async function runProgram(run: Run, work: Work): Promise<string> {
  work.signal.throwIfAborted();
  const folder = await mkdtemp(join(tmpdir(), 'lull-check-'));
  try {
    return await runIn(folder, run, work);
  } finally {
    // Windows holds a folder for a moment after the process in it has ended.
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function runIn(
  cwd: string,
  { program: [file, ...args], input, seconds }: Run,
  work: Work,
): Promise<string> {
  // A process group of its own, so that whatever it starts can be ended with it.
  const detached = process.platform !== 'win32';
  const child = spawn(file, args, { cwd, env: environmentFor(file, cwd), detached, windowsHide: true });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream]
      .setEncoding('utf8')
      .on('data', (text: string) => (printed[stream] = (printed[stream] + text).slice(-KEPT_CHARS)));
  // A program need not read its input.
  child.stdin.on('error', () => undefined).end(input);
  const closed = new Promise((resolve) => child.once('close', resolve));

  let done = 0;
  const report = (): void =>
    work.report({ label: 'Waiting for the outside check', done: done++, total: seconds });
  const ticking = setInterval(report, 1000);
  const timeUp = AbortSignal.timeout(seconds * 1000);
  try {
    report();
    await once(child, 'exit', { signal: AbortSignal.any([work.signal, timeUp]) });
  } catch (error) {
    work.signal.throwIfAborted();
    if (timeUp.aborted) throw new LullError(`The command gave no answer in ${seconds} s, and was ended.`);
    throw new LullError(`${file} could not be started: ${messageOf(error)}.`);
  } finally {
    clearInterval(ticking);
    endWithChildren(child);
    await Promise.race([closed, wait(DRAIN_MS, undefined, { ref: false })]);
    for (const stream of child.stdio) stream?.destroy();
  }
  if (child.exitCode === 0) return printed.stdout;
  const reason = maskSecrets(printed.stderr.trim() || printed.stdout.trim()).slice(-REASON_CHARS);
  throw new LullError(`The command failed (${child.exitCode ?? child.signalCode}). ${reason}`.trim());
}

/** The user's own, without Lull's variables: one of those is a model's key. */
function environmentFor(file: string, cwd: string): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(([name]) => !/^(?:LULL_|ELECTRON_|PATH$)/i.test(name));
  // A script that npm installed finds its Node beside it.
  return { ...Object.fromEntries(own), PATH: [...searchPath(), dirname(file)].join(delimiter), PWD: cwd };
}

function endWithChildren(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    if (child.exitCode !== null) return;
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true, stdio: 'ignore' });
    return void child.kill();
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    // The group is empty, which macOS reports as a lack of permission.
    if (codeOf(error) !== 'ESRCH' && codeOf(error) !== 'EPERM') throw error;
  }
}
