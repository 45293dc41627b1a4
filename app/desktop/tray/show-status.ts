import { app } from 'electron';
import type { Shell } from '../shell.ts';
import { createTray } from './tray.ts';

/** Keeps the tray and the window in step with the status. */
export function showStatus(shell: Shell): void {
  const { window, loop, sensors, log } = shell;
  const attempt = (work: Promise<unknown>): void =>
    void work.catch((error: unknown) => {
      log.error('A command of the tray failed.', error);
      // A menu has nowhere to say why.
      window.show('status');
    });
  const tray = createTray({
    show: window.show,
    dream: () => attempt(shell.jobs.run('dream', { trigger: 'asked' })),
    pause: (minutes) => attempt(loop.pause(minutes)),
    resume: () => attempt(loop.resume()),
    quit: () => app.quit(),
  });

  let told = '';
  let pending: NodeJS.Immediate | undefined;

  function refresh(): void {
    pending = undefined;
    const summary = shell.summary();
    const { state, reason, next, unread, pause, folders } = summary;
    tray.update({ state, reason, next, unread, pause, hasFolders: folders.length > 0 });
    if (!window.current()) return;
    // Only a real change is sent, since the window answers each with calls of its own.
    const status = JSON.stringify([summary, sensors.idle.describe(), sensors.power()]);
    if (status !== told) window.send({ type: 'status-changed' });
    told = status;
  }

  shell.events.on('status', () => (pending ??= setImmediate(refresh)));
}
