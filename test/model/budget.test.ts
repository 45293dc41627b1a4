import { once } from 'node:events';
import { expect, test } from 'vitest';
import { costBy, OverBudget, tokensToReserve } from '../../app/contract/model.ts';
import { unwatched } from '../../app/contract/work.ts';
import { TimedOut, TurnedAway } from '../../app/model/backend.ts';
import { onBudget } from '../../app/model/budget.ts';
import { createPatience } from '../../app/model/patience.ts';

const { signal } = unwatched;
const request = { system: 'Be brief.', user: 'Hello.', maxTokens: 20, temperature: 0 };
const reserved = tokensToReserve(request);
const reply = { text: 'Hi.', cutOff: false, tokens: 10, seconds: 0 };

function metered(complete, daily = { tokens: 1000, seconds: 1000 }) {
  const calls = [];
  const sum = (key) => calls.reduce((total, cost) => total + cost[key], 0);
  const account = {
    left: () => costBy((unit) => Math.max(0, daily[unit] - sum(unit))),
    reserve(cost) {
      const at = calls.push(cost) - 1;
      return (used) => (calls[at] = used);
    },
  };
  const backend = { name: 'm', complete, embed: async (texts) => texts.map(() => [1]) };
  return {
    calls,
    ...onBudget(backend, account, { daily, timeoutSeconds: 60 }, createPatience(unwatched.report)),
  };
}

test('a call is booked at its worst case before it is made, and corrected afterwards', async () => {
  let during;
  const { model, budget } = metered(async () => ((during = budget.left()), reply));
  await model.complete(request, signal);
  expect(during).toEqual({ tokens: 1000 - reserved, seconds: 930 });
  expect(budget.left().tokens).toBe(990);
  expect(budget.spent().tokens).toBe(10);
});

test('a call that might not fit is not made, be it an embedding', async () => {
  const { model, calls } = metered(async () => reply, { tokens: reserved - 1, seconds: 1000 });
  await expect(model.complete(request, signal)).rejects.toThrow(OverBudget);
  await expect(model.embed(['long '.repeat(100)], signal)).rejects.toThrow(OverBudget);
  expect(calls).toEqual([]);
});

test('a call is stopped when the seconds run out', async () => {
  const endless = (_, limited) => once(limited, 'abort').then(() => limited.throwIfAborted());
  const { model, budget } = metered(endless, { tokens: 1000, seconds: 1 });
  await expect(model.complete(request, signal)).rejects.toThrow(OverBudget);
  expect(budget.spent().seconds).toBeLessThanOrEqual(1);
});

test.each([
  [new Error('broke off'), reserved],
  [new TurnedAway('down'), 0],
])('a call that fails with %s costs %i tokens', async (error, tokens) => {
  const { model, budget } = metered(() => Promise.reject(error));
  await expect(model.complete(request, signal)).rejects.toThrow(error);
  expect(budget.spent().tokens).toBe(tokens);
});

test('a model that has hung once is not waited for again', async () => {
  const { model, calls } = metered(() => Promise.reject(new TimedOut('silent')));
  await expect(model.complete(request, signal)).rejects.toThrow('silent');
  await expect(model.complete(request, signal)).rejects.toThrow('silent');
  expect(calls).toHaveLength(1);
});
