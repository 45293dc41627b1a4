import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import type { IdleSource } from './idle-source.ts';
import { LAST_INPUT_SCRIPT } from './last-input-script.ts';

/** The first answer waits for the C# compiler, which is slow on a busy machine. */
const PATIENCE_MS = 30_000;

interface Shell {
  /** Null once it has exited or stopped answering. */
  readonly ask: () => Promise<string | null>;
  readonly stop: () => void;
}

/** `GetLastInputInfo`, through one hidden PowerShell that starts at the first reading. */
export function powerShellSource(program: string, env: NodeJS.ProcessEnv): IdleSource {
  let shell: Shell | undefined;
  let hasAnswered = false;
  let isRefused = false;

  function release(): void {
    shell?.stop();
    shell = undefined;
  }

  async function read(): Promise<number> {
    if (isRefused) throw new Error('PowerShell is missing, or may not run the script.');
    // A policy or a virus scanner that refuses the script once will do so every time.
    isRefused = !hasAnswered;
    shell ??= startShell(program, env);
    const line = await shell.ask();
    if (line === null) {
      release();
      throw new Error(
        hasAnswered ? 'It stopped answering.' : 'PowerShell is missing, or may not run the script.',
      );
    }
    hasAnswered = true;
    isRefused = false;
    const seconds = parseIdleSeconds(line);
    if (seconds === null) throw new Error('Its answer was not a number.');
    return seconds;
  }

  return { name: 'PowerShell', read, release };
}

/** Reads one line of the script's output. Windows PowerShell may add a byte order mark and NULs. */
export function parseIdleSeconds(line: string): number | null {
  const digits = line.replaceAll('\0', '').trim();
  return /^\d{1,10}$/.test(digits) ? Number(digits) / 1000 : null;
}

function startShell(program: string, env: NodeJS.ProcessEnv): Shell {
  const child = spawn(program, ['-NoProfile', '-NonInteractive', '-Command', LAST_INPUT_SCRIPT], {
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
  });
  const reader = createInterface(child.stdout);
  const lines = reader[Symbol.asyncIterator]();
  child.on('error', () => reader.close());
  child.stdin.on('error', () => reader.close());

  async function ask(): Promise<string | null> {
    const answered = new AbortController();
    child.stdin.write('\n');
    const line = await Promise.race([lines.next(), delay(PATIENCE_MS, null, { signal: answered.signal })]);
    answered.abort();
    return line === null || line.done ? null : line.value;
  }

  return { ask, stop: () => child.kill() };
}
