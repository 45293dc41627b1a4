import { ask } from './ask.ts';
import { announceChange } from './changes.ts';

/** Shows a change at once, and then has the notes read so that it reaches the journal and the dream-log. */
export async function refreshAfter(change: Promise<unknown>): Promise<void> {
  await change;
  announceChange();
  await ask('refresh');
}
