import { app, powerMonitor, powerSaveBlocker, safeStorage } from 'electron';
import type { Home } from '../home/data-folder.ts';
import { createLog } from '../runtime/log.ts';
import { createLoop } from '../runtime/loop.ts';
import { rememberLogin } from '../runtime/report/last-login.ts';
import { systemSensors } from '../runtime/sensors.ts';
import { createServices } from '../runtime/services.ts';
import { createSummary } from '../runtime/status.ts';
import { answerCalls } from './calls/dispatcher.ts';
import { createLoginItem, HIDDEN } from './login/login.ts';
import { createModelKey } from './model-key.ts';
import type { Shell } from './shell.ts';
import { announceOnReturn } from './tray/announce.ts';
import { showStatus } from './tray/show-status.ts';
import { watchOutsideChanges } from './window/outside-changes.ts';
import { createAppWindow } from './window/window.ts';
import { createLauncher } from './workers.ts';

/** Brings Lull up, once Electron is ready. */
export async function start(home: Home): Promise<void> {
  const shell = createShell(home);
  surviveErrors(shell);
  answerCalls(shell);
  watchOutsideChanges(shell);
  showStatus(shell);
  announceOnReturn(shell, shell.window);
  followPower(shell);
  followLaunches(shell);
  closeOnQuit(shell);

  await shell.loop.poll();
  if (!process.argv.includes(HIDDEN) && !shell.login.hasStartedLull?.()) shell.window.show();
  try {
    shell.login.repair?.();
  } catch (error) {
    shell.log.error('The login item could not be repaired.', error);
  }
  rememberLogin(home, shell.login.read());
}

function createShell(home: Home): Shell {
  const window = createAppWindow(createLog(home));
  const modelKey = createModelKey(home, safeStorage, process.platform);
  const services = createServices(home, createLauncher(home, window, modelKey));
  const probes = { powerMonitor, usesX11: app.commandLine.getSwitchValue('ozone-platform') === 'x11' };
  const sensors = systemSensors(probes);
  const loop = createLoop(services, sensors, stayAwake);
  const summarize = createSummary(services);
  return {
    ...services,
    probes,
    sensors,
    loop,
    window,
    login: createLoginItem(app, process),
    modelKey,
    summary: () => summarize(loop.outlook(), services.jobs.running()),
  };
}

/** The display may still go dark. */
function stayAwake(): () => void {
  const blocker = powerSaveBlocker.start('prevent-app-suspension');
  return () => powerSaveBlocker.stop(blocker);
}

/** Electron's default is a dialog that blocks the whole app until someone answers it. */
function surviveErrors({ log }: Shell): void {
  process.on('uncaughtException', (error) => log.error('An error was not caught.', error));
  process.on('unhandledRejection', (error) => log.error('A rejection was not handled.', error));
}

/** These events go missing on some systems, so they only bring a poll forward. */
function followPower({ loop }: Shell): void {
  const poll = (): void => void loop.poll();
  powerMonitor.on('suspend', loop.noteSleep).on('resume', loop.noteSleep);
  powerMonitor.on('lock-screen', poll).on('unlock-screen', poll).on('on-battery', poll);
}

/** Some desktops show no tray, so starting Lull again must lead to its window. */
function followLaunches({ window }: Shell): void {
  app.on('second-instance', (_event, argv) => {
    if (!argv.includes(HIDDEN)) window.show();
  });
  app.on('activate', () => window.show());
  // Without a listener, Electron would quit with its last window.
  app.on('window-all-closed', () => undefined);
}

function closeOnQuit({ loop, events }: Shell): void {
  app.once('will-quit', (event) => {
    event.preventDefault();
    events.removeAllListeners();
    void loop.close().finally(() => app.exit());
  });
}
