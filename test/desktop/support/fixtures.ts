import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchApp, PROJECT, type AppOptions } from './app.ts';
import { startDesktop, type Desktop } from './desktop.ts';

/** Thresholds short enough to wait for. */
export const QUICK = { pollSeconds: 1, idleSeconds: 2 };

/** One desktop for the tests of a `describe`. Its members may be used once they have begun. */
export function useDesktop(options?: Parameters<typeof startDesktop>[0]) {
  const desktop = {} as Desktop;
  beforeAll(async () => void Object.assign(desktop, await startDesktop(options)));
  afterAll(() => desktop.stop());
  return desktop;
}

/** A data folder for this test, whose settings name a copy of the sample notes unless they give `notes`. */
export function makeHome(settings: Record<string, unknown> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'lull-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const [home, notes] = [join(root, 'data'), join(root, 'notes')];
  mkdirSync(home);
  cpSync(join(PROJECT, 'build/sample-notes'), notes, { recursive: true });

  const writeSettings = (changes: Record<string, unknown>) =>
    writeFileSync(join(home, 'settings.json'), JSON.stringify({ notes: [notes], ...settings, ...changes }));
  writeSettings({});
  return { root, home, notes, writeSettings };
}

/** The real app, quit when this test ends. */
export async function startApp(desktop: Desktop, options: AppOptions) {
  const app = await launchApp(desktop, options);
  onTestFinished(() => app.quit());
  return app;
}
