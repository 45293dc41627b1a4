import { ask } from '../client/ask.ts';
import { say } from '../kit/messages.ts';
import { count } from '../kit/wording.ts';

export async function dreamNow(): Promise<void> {
  const { resonances } = await ask('dream', { trigger: 'asked' });
  say(
    resonances.length === 0
      ? 'Lull dreamt, and found no new pair worth showing.'
      : `Lull dreamt, and found ${count(resonances.length, 'new pair')}.`,
  );
}
