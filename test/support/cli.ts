import { execFile } from 'node:child_process';
import { expect } from 'vitest';
import { packageFile } from '../../app/home/paths.ts';
import { scratchFolder } from './scratch.ts';

export const LULL = packageFile('out/cli/lull.js');

/** The built command line, over a data folder of its own. */
export function commandLine(home = scratchFolder()) {
  const env = { ...process.env, LULL_HOME: home, NO_COLOR: '1' };
  const run = (...args: (string | number)[]) =>
    new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
      execFile(
        process.execPath,
        [LULL, ...args.map(String)],
        { env, maxBuffer: 2 ** 26 },
        (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  const json = async (...args: (string | number)[]) => {
    const { code, stdout, stderr } = await run(...args, '--json');
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { home, env, run, json };
}
