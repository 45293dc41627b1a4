import type { Morning } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { openWithAnswers } from '../answer/morning.ts';
import type { Context } from '../context.ts';
import { showMorning } from '../dream/rescore.ts';
import { refresh } from '../read/folders.ts';
import { deepSleep } from '../tidy/deep-sleep.ts';
import { hasRepairs } from './morning.ts';

/** Reads the notes, and gives today's morning: first its answers and repairs, and then the floor's pairs and a model's ideas. */
export function openMorning(context: Context, { more }: Input<'openMorning'>, work: Work): Promise<Morning> {
  return refresh(context, work, async (folders) => {
    await openWithAnswers(context, folders, work);
    // What the night found may have been mended since.
    if (hasRepairs(context)) await deepSleep(context, folders, work);
    return showMorning(context, folders, more, work);
  });
}
