import { describe, expect, it, vi } from 'vitest';
import { MINUTE_MS } from '../../app/contract/dates.ts';
import { createIdleProbe, type IdleProbe } from '../../native-probes/idle-probe.ts';

function source(name: string, answer: number | Error) {
  const self = {
    name,
    answer,
    read: vi.fn(() => {
      if (self.answer instanceof Error) throw self.answer;
      return self.answer;
    }),
    release: vi.fn(),
  };
  return self;
}

async function readFor(probe: IdleProbe, minutes: number) {
  for (let minute = 1; minute < minutes; minute++) await probe.read(MINUTE_MS);
  return probe.read(MINUTE_MS);
}

const healths = (probe: IdleProbe) => probe.describe().map(({ health }) => health);
const broken = new Error('It is broken.');

describe('the idle probe', () => {
  it('takes the first source, and leaves the others untouched', async () => {
    const second = source('second', 500);
    const probe = createIdleProbe([source('first', 12), second]);
    expect(await probe.read(0)).toEqual({ seconds: 12, isBlind: false });
    expect(second.read).not.toHaveBeenCalled();
    expect(healths(probe)).toEqual(['unproven', 'standby']);
  });

  it('does not fall back merely because a source says 0', async () => {
    const second = source('second', 5000);
    const probe = createIdleProbe([source('first', 0), second]);
    expect(await readFor(probe, 59)).toEqual({ seconds: 0, isBlind: false });
    expect(second.read).not.toHaveBeenCalled();
  });

  it.each([broken, NaN, -1, Infinity])('falls back at once from a source that gives %s', async (answer) => {
    const probe = createIdleProbe([source('first', answer), source('second', 30)]);
    expect((await probe.read(0)).seconds).toBe(30);
    expect(probe.describe()).toMatchObject([{ health: 'unavailable', inUse: false }, { inUse: true }]);
  });

  it('after an hour of zeros, trusts the next only once it has risen and reset', async () => {
    const second = source('second', 0);
    const probe = createIdleProbe([source('first', 0), second]);
    expect(await readFor(probe, 60)).toEqual({ seconds: null, isBlind: true });
    expect(healths(probe)).toEqual(['stuck', 'unproven']);

    // A counter that only ever rises would call a typing user idle.
    for (const seconds of [60, 2000, 9000]) {
      second.answer = seconds;
      expect((await probe.read(MINUTE_MS)).seconds).toBeNull();
    }
    second.answer = 3;
    expect(await probe.read(MINUTE_MS)).toEqual({ seconds: 3, isBlind: false });
    expect(healths(probe)).toEqual(['stuck', 'working']);
  });

  it('goes on to a third source when the second is stuck too', async () => {
    const third = source('third', 0);
    const probe = createIdleProbe([source('first', 0), source('second', 0), third]);
    await readFor(probe, 100);
    expect(third.read).not.toHaveBeenCalled();
    await readFor(probe, 20);
    expect(healths(probe)).toEqual(['stuck', 'stuck', 'unproven']);
  });

  it('returns to the first source when it moves again, and frees the other', async () => {
    const [first, second] = [source('first', 0), source('second', 0)];
    const probe = createIdleProbe([first, second]);
    await readFor(probe, 61);
    first.answer = 40;
    expect((await probe.read(MINUTE_MS)).seconds).toBe(40);
    expect(second.release).toHaveBeenCalledOnce();
  });

  it('counts only unbroken zeros', async () => {
    const first = source('first', 0);
    const probe = createIdleProbe([first]);
    await readFor(probe, 50);
    first.answer = 2;
    await probe.read(MINUTE_MS);
    first.answer = 0;
    expect(await readFor(probe, 50)).toEqual({ seconds: 0, isBlind: false });
  });

  it('is blind at once where no source has ever answered', async () => {
    expect(await createIdleProbe([source('only', broken)]).read(0)).toEqual({ seconds: null, isBlind: true });
  });

  it('calls one bad answer unknown, and several blind', async () => {
    const only = source('only', 5);
    const probe = createIdleProbe([only]);
    await probe.read(0);
    only.answer = broken;
    expect(await probe.read(MINUTE_MS)).toEqual({ seconds: null, isBlind: false });
    expect(await readFor(probe, 2)).toEqual({ seconds: null, isBlind: true });
  });

  it('tells the longest idle time that it has seen', async () => {
    const only = source('only', 340);
    const probe = createIdleProbe([only]);
    await probe.read(0);
    only.answer = 2;
    await probe.read(MINUTE_MS);
    expect(probe.describe()[0]?.detail).toContain('the longest seen is 340 s');
  });
});
