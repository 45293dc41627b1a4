import { createRequire } from 'node:module';
import { isWaylandSession, type IdleSource } from './idle-source.ts';

interface Addon {
  readonly getIdleTime: () => number;
}

/** What the addon answers, in place of an error, when it cannot open the X display. */
const NO_DISPLAY = 1;

export function desktopIdleSource(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): IdleSource {
  let addon: Addon | Error | undefined;
  return {
    name: 'desktop-idle',
    read() {
      if (platform === 'linux') requireX11(env);
      addon ??= load();
      if (addon instanceof Error) throw addon;
      const seconds = addon.getIdleTime();
      if (platform === 'linux' && seconds === NO_DISPLAY) throw new Error('It cannot open the display.');
      return seconds;
    },
  };
}

function requireX11(env: NodeJS.ProcessEnv): void {
  if (isWaylandSession(env)) throw new Error('It cannot see input on Wayland.');
  if (!env.DISPLAY) throw new Error('There is no display.');
}

function load(): Addon | Error {
  try {
    return createRequire(import.meta.url)('desktop-idle') as Addon;
  } catch (cause) {
    return new Error('This optional addon is not installed, or not built for this runtime.', { cause });
  }
}
