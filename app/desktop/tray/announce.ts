import { Notification } from 'electron';
import type { Context } from '../../actions/context.ts';
import { countUnread } from '../../actions/review/morning.ts';
import { changeSchedule, readSchedule } from '../../journal/upkeep/schedule.ts';
import type { Services } from '../../runtime/services.ts';
import { activePause, wasAnnouncedToday } from '../../schedule/state.ts';
import type { AppWindow } from '../window/window.ts';
import { createNotifier } from './notifier.ts';

/** Notes that the user knows of today's morning. False if they already did. */
export function markAnnounced({ journal, now }: Context): boolean {
  const nowMs = now();
  return changeSchedule(journal, nowMs, (state) =>
    wasAnnouncedToday(state, nowMs) ? state : { ...state, announcedMs: nowMs },
  );
}

/** At most one notification a day, when the user is back and there is something to read. */
export function announceOnReturn({ session, events, log }: Services, window: AppWindow): void {
  const notify = createNotifier(Notification, log, () => window.show('morning'));
  events.on('back', () => {
    const context = session.context();
    if (!context.settings.notify || activePause(readSchedule(context.journal), context.now())) return;
    const unread = countUnread(context);
    if (unread > 0 && markAnnounced(context)) notify(unread);
  });
}
