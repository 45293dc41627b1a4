import type { Notification } from 'electron';
import type { Log } from '../../runtime/log.ts';

/** Windows shows a notification only if this is the id on Lull's shortcut, which the installer takes from `appId`. */
export const APP_ID = 'app.lull.Lull';

/** Gives a function that tells of unread cards, in place of what it told before. */
export function createNotifier(
  SystemNotification: typeof Notification,
  log: Log,
  onClick: () => void,
): (unread: number) => void {
  // A notification that nothing refers to is collected, and its click with it.
  let notification: Notification | undefined;

  return (unread) => {
    if (!SystemNotification.isSupported()) return;
    notification?.close();
    // A count and no note text, since a notification can be read from a locked screen.
    notification = new SystemNotification({
      title: 'Your morning is ready',
      body: `${unread} to read in Lull.`,
      silent: true,
    });
    notification.on('click', onClick);
    // The only sign that Windows has refused it, or macOS an unsigned app.
    notification.on('failed', (_event, reason) =>
      log.error('The system refused a notification.', new Error(reason)),
    );
    notification.show();
  };
}
