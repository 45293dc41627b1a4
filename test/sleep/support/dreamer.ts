import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { phaseSchema } from '../../../app/contract/cycle.ts';
import { DAY_MS } from '../../../app/contract/dates.ts';
import type { Thought } from '../../../app/contract/thought.ts';
import { listCycles } from '../../../app/journal/sleep/cycles.ts';
import { thoughtsOf } from '../../../app/journal/sleep/thoughts.ts';
import { sleep } from '../../../app/sleep/night/sleep.ts';
import { startLull } from '../../support/lull.ts';
import { backdate, scratchFolder } from '../../support/scratch.ts';
import { coin, scriptedModel, type Script } from './scripted-model.ts';

export const PHASES = phaseSchema.options;

/** Notes of two passages each, with one telling word in common. Each is a day older than the one before. */
export function plainNotes(count = 30) {
  const passage = (first: number) =>
    `The ${coin(first)} by the ${coin(first + 1)} needs more ${coin(first + 2)} than the garden has.`;
  const files = Array.from({ length: count }, (_, at) => [
    `${coin(10 * at)}.md`,
    `${passage(10 * at + 1)}\n\n${passage(10 * at + 4)}\n`,
  ]);
  const root = scratchFolder(Object.fromEntries(files));
  for (const [at, [path]] of files.entries()) {
    backdate(join(root, path), Date.now() - (3 + at) * DAY_MS);
  }
  return root;
}

interface Options {
  notes?: string;
  script?: Script;
  onset?: object;
  settings?: object;
}

/** Lull's real actions, journal and server client, with a model whose every reply is scripted. */
export async function startDreamer({ notes = plainNotes(), script, onset, settings }: Options = {}) {
  const server = await scriptedModel(script);
  const lull = startLull({
    notes,
    settings: { model: server.model, onset: { enabled: true, ...onset }, ...settings },
  });
  const journal = () => lull.session.journal();
  const lastCycleId = () => listCycles(journal(), lull.session.context().folders).at(-1).id;
  const report = () => lull.call('cycle', {});
  return {
    ...lull,
    asked: server.asked,
    journal,
    report,
    thoughts: (kind: Thought['kind']) => thoughtsOf(journal(), lastCycleId(), kind),
    events: async (type: string) =>
      (await report()).events.map(({ event }) => event).filter((event) => event.type === type),

    /** Adds a paragraph to a note, as if yesterday. */
    async write(path: string, paragraph: string) {
      await lull.call('refresh');
      appendFileSync(join(notes, path), `\n${paragraph}\n`);
      backdate(join(notes, path), new Date().setHours(15) - DAY_MS);
    },
    /** Gives `lull sleep`'s report, with the outcome of each phase as "status: reason". */
    async sleep({ trigger = 'asked', signal = new AbortController().signal, onProgress = () => {} } = {}) {
      const slept = await sleep(lull.session.context(), { trigger }, { signal, report: onProgress });
      const outcomes = slept.steps
        .filter(({ name }) => PHASES.includes(name))
        .map(({ name, status, reason }) => [name, reason ? `${status}: ${reason}` : status]);
      return { ...slept, outcomes: Object.fromEntries(outcomes) };
    },
  };
}
