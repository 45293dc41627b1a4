import { localDate } from '../contract/dates.ts';
import type { Morning } from '../contract/fragment.ts';
import type { Work } from '../contract/work.ts';
import type { Context } from './context.ts';
import type { OpenFolder } from './folders.ts';
import { assembleMorning, readMorning } from './morning.ts';
import { refresh } from './refresh.ts';
import { recheckTwins, rescoreWaiting } from './rescore.ts';

export function showMorning(
  context: Context,
  folders: readonly OpenFolder[],
  more: boolean,
  work: Work,
): Morning {
  for (const folder of folders) {
    recheckTwins(context, folder, work);
    rescoreWaiting(context, folder, work);
  }
  assembleMorning(context, more);
  return readMorning(context, localDate(context.now()));
}

export function openMorning(
  context: Context,
  { more }: { readonly more: boolean },
  work: Work,
): Promise<Morning> {
  return refresh(context, work, (folders) => showMorning(context, folders, more, work));
}
