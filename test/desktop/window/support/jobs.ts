import type { Desktop } from '../../support/desktop.ts';
import { startApp } from '../../support/fixtures.ts';
import { firstPoll } from '../../support/journal.ts';
import { until } from '../../support/wait.ts';
import { readerOf } from './reader.ts';

/** `startReader`, with a record of the jobs that the app starts, and a way to hold them back. */
export async function startWatchedReader(desktop: Desktop, home: string, { isHolding = false } = {}) {
  const app = await startApp(desktop, { home, hidden: true });
  await firstPoll(home);
  const watch = await app.electron.evaluateHandle(({ utilityProcess }, isHolding) => {
    const watch = { isHolding, names: [] as string[], held: [] as (() => void)[], busy: new Set() };
    const { fork } = utilityProcess;
    utilityProcess.fork = (...args) => {
      const worker = fork(...args);
      const send = worker.postMessage.bind(worker);
      const post = (message) => {
        const onMessage = ({ type }) => type === 'reply' && watch.busy.delete(worker);
        watch.busy.add(worker.on('message', onMessage).once('exit', () => watch.busy.delete(worker)));
        send(message);
      };
      worker.postMessage = (message) => {
        if (message.type === 'run') watch.names.push(message.name);
        if (watch.isHolding) watch.held.push(() => post(message));
        else post(message);
      };
      return worker;
    };
    return watch;
  }, isHolding);

  const look = (isHolding?: boolean) =>
    watch.evaluate(async (watch, isHolding) => {
      // For the same reason as in `app.workers`.
      await new Promise(setImmediate);
      watch.isHolding = isHolding ?? watch.isHolding;
      if (!watch.isHolding) for (const post of watch.held.splice(0)) post();
      return { names: watch.names, held: watch.held.length, busy: watch.busy.size };
    }, isHolding);
  const jobs = {
    started: async () => (await look()).names,
    /** Jobs start from now on, but their workers do not begin. Waits for those that have begun. */
    hold: () => until('the jobs to end', async () => (await look(true)).busy === 0),
    untilHeld: () => until('a job', async () => (await look()).held),
    release: () => look(false),
  };
  return { ...(await readerOf(app, await app.openWindow())), jobs };
}
