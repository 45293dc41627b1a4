import type { Output } from '../../app/contract/ipc.ts';
import { ask } from '../client/ask.ts';
import { say } from '../kit/messages.tsx';
import { count } from '../kit/wording.ts';

/** A night's worth, of which only as many run as the morning needs. */
const MOST_EPISODES = 8;

export async function dreamNow(): Promise<void> {
  report(await ask('dream', { trigger: 'asked' }));
}

export async function dreamForMorning(): Promise<void> {
  report(await ask('dream', { trigger: 'asked', fill: { episodes: MOST_EPISODES } }));
}

function report({ resonances: { length } }: Output<'dream'>): void {
  say(`Lull dreamt, and found ${length === 0 ? 'no new pair worth showing' : count(length, 'new pair')}.`);
}
