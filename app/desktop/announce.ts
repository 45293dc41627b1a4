import { Notification } from 'electron';
import { countUnread } from '../actions/morning.ts';
import type { Context } from '../actions/context.ts';
import { changeLedger, readLedger } from '../journal/schedule.ts';
import { activePause, wasAnnouncedToday } from '../schedule/ledger.ts';
import type { Services } from '../runtime/services.ts';
import type { AppWindow } from './window.ts';

/** Notes that the user knows of today's morning. False if they already did. */
export function markAnnounced({ journal, now }: Context): boolean {
  const nowMs = now();
  return changeLedger(journal, nowMs, (ledger) =>
    wasAnnouncedToday(ledger, nowMs) ? ledger : { ...ledger, announcedMs: nowMs },
  );
}

/** At most one notification a day, when the user is back and there is something to read. */
export function announceOnReturn({ session, events }: Services, window: AppWindow): void {
  // A notification that nothing refers to is collected, and its click with it.
  let notification: Notification | undefined;

  events.on('back', () => {
    const context = session.context();
    if (!context.settings.notify || activePause(readLedger(context.journal), context.now())) return;
    const unread = countUnread(context);
    if (unread === 0 || !markAnnounced(context) || !Notification.isSupported()) return;

    notification?.close();
    // A count and no note text, since a notification can be read from a locked screen.
    notification = new Notification({
      title: 'Your morning is ready',
      body: `${unread} to read in Lull.`,
      silent: true,
    });
    notification.on('click', () => window.show('morning'));
    notification.show();
  });
}
