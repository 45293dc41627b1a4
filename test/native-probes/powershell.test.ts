import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import type { IdleSource } from '../../native-probes/idle-source.ts';
import { LAST_INPUT_SCRIPT } from '../../native-probes/last-input-script.ts';
import { parseIdleSeconds, powerShellSource } from '../../native-probes/powershell.ts';
import { lacks } from '../support/needs.ts';

const WRAP = 2 ** 32;

it.each([
  ['1500', 1.5],
  ['0\r', 0],
  ['\uFEFF9\u00000\u00000\u00000\u0000\r\u0000', 9],
  ['', null],
  ['1,5', null],
  ['-20', null],
  ['1e9', null],
  ['failed', null],
  ['Add-Type : Cannot add type 12', null],
])('reads the line %j as %s seconds', (line, seconds) => {
  expect(parseIdleSeconds(line)).toBe(seconds);
});

it('has a script that survives a Windows command line', () => {
  expect(LAST_INPUT_SCRIPT).toMatch(/^[\n !#-~]+$/);
});

it('says so when PowerShell is missing', async () => {
  await expect(powerShellSource(join(tmpdir(), 'no-powershell'), {}).read()).rejects.toThrow(/missing/);
});

describe.skipIf(lacks('powershell'))('the real script, in a real PowerShell', () => {
  let folder: string;
  let source: IdleSource;

  /** A `pwsh` that notes its process id at every start. */
  function shell(name: string, command: string) {
    const [program, starts] = [join(folder, name), join(folder, `${name}.starts`)];
    writeFileSync(program, `#!/bin/sh\necho $$ >> '${starts}'\n${command}\n`, { mode: 0o755 });
    return powerShellSource(program, {
      ...process.env,
      HOME: folder,
      LD_LIBRARY_PATH: folder,
      TICKS: join(folder, 'ticks'),
      LANG: 'de_DE.UTF-8',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      POWERSHELL_UPDATECHECK: 'Off',
    });
  }
  const startsOf = (name: string) => {
    const file = join(folder, `${name}.starts`);
    return existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n').map(Number) : [];
  };
  const readAt = (ticks: string) => {
    writeFileSync(join(folder, 'ticks'), ticks);
    return source.read();
  };

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'lull-'));
    for (const name of ['user32.dll', 'kernel32.dll']) {
      execFileSync('cc', [
        '-shared',
        '-fPIC',
        '-o',
        join(folder, name),
        join(import.meta.dirname, 'fake-win32.c'),
      ]);
    }
    source = shell('real', 'exec pwsh "$@"');
  });

  afterAll(() => {
    source.release?.();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  it('starts nothing until it is read', () => {
    expect(startsOf('real')).toEqual([]);
  });

  it.each([
    ['an ordinary moment', 1_000_000, 98_500, 901.5],
    ['input at this very tick', 5000, 5000, 0],
    ['ticks past the sign bit', 2 ** 31 + 4000, 2 ** 31 - 3000, 7],
    ['the wrap of the clock', 2000, WRAP - 3000, 5],
    ['a month of idleness', 30 * 86_400_000, 0, 30 * 86_400],
    ['input stamped ahead of the clock', 5000, 5016, 0],
  ])('is right at %s', async (_, now, input, seconds) => {
    expect(await readAt(`${now} ${input}`)).toBe(seconds);
  });

  it('has no answer when the call fails, and goes on in the same process', async () => {
    await expect(readAt('')).rejects.toThrow(/not a number/);
    expect(await readAt('3000 1000')).toBe(2);
    expect(startsOf('real')).toHaveLength(1);
  });

  it('starts again after it was killed, and leaves no process when released', async () => {
    process.kill(startsOf('real')[0]!, 'SIGKILL');
    await expect(readAt('3000 1000')).rejects.toThrow(/stopped answering/);
    expect(await readAt('4000 1000')).toBe(3);

    source.release?.();
    await vi.waitFor(() => expect(() => process.kill(startsOf('real')[1]!, 0)).toThrow(), 30_000);
  });

  it('is tried only once where a policy forbids the script', async () => {
    const restrict = `\\$ExecutionContext.SessionState.LanguageMode = 'ConstrainedLanguage'`;
    const refused = shell('refused', `exec pwsh "$1" "$2" "$3" "${restrict}; Invoke-Expression @'\n$4\n'@"`);
    await expect(refused.read()).rejects.toThrow(/may not run the script/);
    await expect(refused.read()).rejects.toThrow(/may not run the script/);
    expect(startsOf('refused')).toHaveLength(1);
  });
});
