import type { MenuItemConstructorOptions } from 'electron';
import type { Page } from '../../contract/ipc.ts';
import type { Status } from '../../contract/status.ts';

/** A menu does not wrap its lines. The status page has the whole sentence. */
const LONGEST_LINE = 72;

export interface TrayView extends Pick<Status, 'state' | 'reason' | 'next' | 'unread' | 'pause'> {
  readonly hasFolders: boolean;
}

export interface TrayCommands {
  readonly show: (page: Page) => void;
  readonly dream: () => void;
  readonly pause: (minutes: number | null) => void;
  readonly resume: () => void;
  readonly quit: () => void;
}

export function trayMenu(view: TrayView, commands: TrayCommands): MenuItemConstructorOptions[] {
  const pauseFor = (label: string, minutes: number | null): MenuItemConstructorOptions => ({
    label,
    click: () => commands.pause(minutes),
  });
  return [
    {
      label: view.unread > 0 ? `Open the morning (${view.unread} unread)` : 'Open the morning',
      click: () => commands.show('morning'),
    },
    {
      label: 'Dream now',
      enabled: view.hasFolders && view.state !== 'dreaming',
      click: () => commands.dream(),
    },
    view.pause
      ? { label: 'Resume', click: () => commands.resume() }
      : {
          label: 'Pause',
          submenu: [
            pauseFor('For an hour', 60),
            pauseFor('For a day', 24 * 60),
            pauseFor('Until I resume', null),
          ],
        },
    { label: 'Sleep on this…', click: () => commands.show('sleep-on') },
    { type: 'separator' },
    { label: asLabel(view.reason), enabled: false },
    { label: asLabel(view.next), enabled: false },
    { label: 'Status', click: () => commands.show('status') },
    { label: 'Settings', click: () => commands.show('settings') },
    { type: 'separator' },
    { label: 'Quit Lull', click: () => commands.quit() },
  ];
}

function asLabel(sentence: string): string {
  const line =
    sentence.length > LONGEST_LINE ? `${sentence.slice(0, LONGEST_LINE - 1).toWellFormed()}…` : sentence;
  // A single ampersand, as in a folder's name, would mark an access key.
  return line.replaceAll('&', '&&');
}
