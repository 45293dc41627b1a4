import { win32 } from 'node:path';
import { desktopIdleSource } from './desktop-idle.ts';
import type { IdleSource } from './idle-source.ts';
import { powerShellSource } from './powershell.ts';

/** The idle sources that need no Electron, best first. */
export function fallbackSources(): IdleSource[] {
  const { platform, env } = process;
  const addon = desktopIdleSource(platform, env);
  if (platform !== 'win32') return [addon];
  // By its full path, since Windows looks for a bare name in the current folder first.
  const program = win32.join(
    env.SystemRoot ?? 'C:\\Windows',
    'System32/WindowsPowerShell/v1.0/powershell.exe',
  );
  return [addon, powerShellSource(program, env)];
}
