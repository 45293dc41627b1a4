import { dialog, type BrowserWindow } from 'electron';
import { LullError } from '../../contract/errors.ts';

/** What a dialog shows whole: one short line, with nothing invisible in it. */
const SHOWN_WHOLE = /^[^\p{C}\p{Zl}\p{Zp}]{1,500}$/u;

let asking: { readonly command: string; readonly answer: Promise<void> } | null = null;

/**
 * The page can have the check command run, so it may not also choose one by itself: a fault in it could then start any
 * program. The user confirms in a dialog of the system's, which the page cannot reach. Rejects if they do not.
 */
export async function confirmCommand(parent: BrowserWindow, command: string): Promise<void> {
  if (!SHOWN_WHOLE.test(command))
    throw new LullError('The command must be one line of at most 500 visible characters.');
  // The field is saved again when the dialog takes the focus from it.
  asking ??= { command, answer: ask(parent, command).finally(() => (asking = null)) };
  if (asking.command !== command) throw new LullError('Answer the open question first.');
  return asking.answer;
}

async function ask(parent: BrowserWindow, command: string): Promise<void> {
  const { response } = await dialog.showMessageBox(parent, {
    type: 'question',
    title: 'Lull',
    message: 'Let Lull run this command for outside checks?',
    detail: `${command}\n\nAllow it only if you have just typed it in Lull’s settings.`,
    buttons: ['Cancel', 'Allow'],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  });
  if (response !== 1) throw new LullError('The command was not saved.');
}
