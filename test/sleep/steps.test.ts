import { expect, test } from 'vitest';
import { OverBudget } from '../../app/contract/model.ts';
import { runSteps } from '../../app/sleep/steps.ts';

const done = async () => ({ status: 'done' });

async function outcomes(first, stop = new AbortController()) {
  const steps = [
    { name: 'first', needs: [], run: first },
    { name: 'second', needs: ['first'], run: done },
    { name: 'third', needs: ['second'], run: done },
    { name: 'free', needs: [], run: done },
  ];
  const recorded = [];
  const reports = await runSteps(steps, null, stop.signal, (report) => recorded.push(report));
  expect(recorded).toEqual(reports);
  return reports.map(({ status, reason }) => (reason ? `${status}: ${reason}` : status));
}

test('a failure stops only the steps that need the failed one', async () => {
  expect(await outcomes(() => Promise.reject(new Error('Down.')))).toEqual([
    'failed: Down.',
    'skipped: needs_first',
    'skipped: needs_second',
    'done',
  ]);
});

test('a step with nothing to do holds up no other', async () => {
  expect(await outcomes(async () => ({ status: 'skipped', reason: 'calm' }))).toEqual([
    'skipped: calm',
    'done',
    'done',
    'done',
  ]);
});

test('running out of budget is a skip, here and in the steps that need this one', async () => {
  expect(await outcomes(() => Promise.reject(new OverBudget('Used up.')))).toEqual([
    'skipped: over_budget',
    'skipped: over_budget',
    'skipped: over_budget',
    'done',
  ]);
});

test('a stop ends the running step and starts no other', async () => {
  const stop = new AbortController();
  const interrupted = async () => (stop.abort(), stop.signal.throwIfAborted());
  expect(await outcomes(interrupted, stop)).toEqual(Array(4).fill('stopped'));
});
