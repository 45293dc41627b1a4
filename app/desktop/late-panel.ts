import { execFile } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';

const WATCHER = 'org.kde.StatusNotifierWatcher';
/** Two minutes in all. A panel that has not come by then is not part of the login. */
const WAITS_SECONDS = [2, 4, 8, 16, 32, 64];

/**
 * At login on Linux, Lull can start before the panel does. Electron looks for a StatusNotifier panel only when
 * an icon is made, so the icon would stay missing. Resolves to true if such a panel has turned up since.
 */
export async function panelCameLate(): Promise<boolean> {
  if (process.platform !== 'linux' || !process.env.DBUS_SESSION_BUS_ADDRESS || (await hasPanel()))
    return false;
  for (const seconds of WAITS_SECONDS) {
    await delay(seconds * 1000);
    if (await hasPanel()) return true;
  }
  return false;
}

function hasPanel(): Promise<boolean> {
  return promisify(execFile)('dbus-send', [
    '--session',
    '--print-reply',
    `--dest=${WATCHER}`,
    '/StatusNotifierWatcher',
    'org.freedesktop.DBus.Properties.Get',
    `string:${WATCHER}`,
    'string:IsStatusNotifierHostRegistered',
  ]).then(
    ({ stdout }) => stdout.includes('boolean true'),
    () => false,
  );
}
