import type { Input } from '../../app/contract/ipc.ts';
import { ask } from '../client/ask.ts';
import { say } from '../kit/messages.ts';
import { count } from '../kit/wording.ts';

/** One episode, or with `fill` as many as a morning needs. */
export async function dreamNow(fill?: Input<'dream'>['fill']): Promise<void> {
  const { resonances } = await ask('dream', { trigger: 'asked', fill });
  say(
    resonances.length === 0
      ? 'Lull dreamt, and found no new pair worth showing.'
      : `Lull dreamt, and found ${count(resonances.length, 'new pair')}.`,
  );
}
