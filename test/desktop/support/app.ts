import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { _electron, type Page } from 'playwright-core';
import { replySchema, type CallName, type Input, type Output } from '../../../app/contract/ipc.ts';
import { installedElectron, ROOT_SWITCHES } from '../../../build/scripts/electron-runtime.ts';
import type { Desktop } from './desktop.ts';
import { until } from './wait.ts';

export const PROJECT = join(import.meta.dirname, '../../..');

export interface AppOptions {
  /** The data folder. */
  home: string;
  /** As at login, with no window. */
  hidden?: boolean;
  env?: Record<string, string>;
}

export type App = Awaited<ReturnType<typeof launchApp>>;

/** How to start the app that `npm run build` has built. */
export function appCommand(desktop: Desktop, { home, hidden = false, env }: AppOptions) {
  return {
    executablePath: installedElectron()!.executable,
    args: [...ROOT_SWITCHES, PROJECT, ...(hidden ? ['--hidden'] : [])],
    // A test must never touch the developer's own autostart entry.
    env: { ...desktop.env, LULL_HOME: home, XDG_CONFIG_HOME: join(home, 'xdg-config'), ...env },
  };
}

/** Starts the app as a user would, with no debugger attached. */
export function spawnApp(desktop: Desktop, options: AppOptions) {
  const { executablePath, args, env } = appCommand(desktop, options);
  return spawn(executablePath, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
}

/** Asks what the window may ask, through the real preload script. A refusal is thrown. */
export async function call<Name extends CallName>(page: Page, name: Name, input?: Input<Name>) {
  const ask = ([name, input]: [CallName, unknown]) =>
    (window as unknown as { lull: PreloadApi }).lull.call(name, input);
  const reply = replySchema.parse(await page.evaluate(ask, [name, input] as [CallName, unknown]));
  if (!reply.ok) throw new Error(reply.message);
  return reply.value as Output<Name>;
}

/** Starts the app under Playwright. */
export async function launchApp(desktop: Desktop, options: AppOptions) {
  const electron = await _electron.launch({
    ...appCommand(desktop, options),
    // Playwright would otherwise turn the sandbox off, and pretend that the system's theme is light.
    chromiumSandbox: ROOT_SWITCHES.length === 0,
    colorScheme: null,
    timeout: 120_000,
  });
  const child = electron.process();
  const exited = once(child, 'exit');

  /** Waits for the window, and for its page to load. */
  async function window() {
    const page = await until('the window', () =>
      electron.windows().find((page) => page.url().startsWith('lull:')),
    );
    await page.waitForLoadState();
    return page;
  }

  return {
    electron,
    window,
    /** Launches the app a second time, which opens the first one's window. */
    async openWindow() {
      await once(spawnApp(desktop, { ...options, hidden: false }), 'exit');
      return window();
    },
    async closeWindow() {
      const closed = (await window()).waitForEvent('close', { timeout: 60_000 });
      await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
      await closed;
    },
    /** The process ids of the workers of long jobs, or of those that serve the window. */
    workers: (kind: 'Lull worker' | 'Lull window worker' = 'Lull worker') =>
      electron.evaluate(async ({ app }, kind) => {
        // The debugger interrupts a busy process, and an answer given at once can be garbage-collected there.
        await new Promise(setImmediate);
        return app
          .getAppMetrics()
          .filter(({ name }) => name === kind)
          .map(({ pid }) => pid);
      }, kind),
    /** Quits as the tray's menu does. May be called again. */
    async quit() {
      if (child.exitCode === null && child.signalCode === null) await electron.close();
      await exited;
    },
  };
}
