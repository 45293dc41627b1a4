import type { Morning } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { openWithAnswers } from '../answer/morning.ts';
import type { Context } from '../context.ts';
import { showMorning } from '../dream/rescore.ts';
import { refresh } from '../read/folders.ts';

/** Reads the notes, and gives today's morning: first its answers, and then the floor's pairs and a model's ideas. */
export function openMorning(context: Context, { more }: Input<'openMorning'>, work: Work): Promise<Morning> {
  return refresh(context, work, async (folders) => {
    await openWithAnswers(context, folders, work);
    return showMorning(context, folders, more, work);
  });
}
