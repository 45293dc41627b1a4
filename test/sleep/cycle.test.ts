import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { cycleEventSchema } from '../../app/contract/cycle-event.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PHASES, plainNotes, startDreamer } from './support/dreamer.ts';
import { coin } from './support/scripted-model.ts';
import { commandLine } from '../support/cli.ts';

// Calls are counted here, and about one night in a hundred draws a pair twice, whose second draft needs no rating.
vi.mock('node:crypto', async (original) => ({ ...(await original<object>()), randomInt: () => 1 }));

const all = (outcome: string) => Object.fromEntries(PHASES.map((phase) => [phase, outcome]));
const tokensOf = (phases) => phases.reduce((sum, { cost }) => sum + cost.tokens, 0);

/** A Lull whose user comes back while the model is busy with that request. */
async function wokenAt(kind: string, turn: number, options = {}) {
  const alarm = new AbortController();
  const script = { [kind]: (asked) => (asked.turn === turn ? alarm.abort() : undefined), ...options.script };
  const lull = await startDreamer({ ...options, script });
  return { lull, stopped: await lull.sleep({ signal: alarm.signal }) };
}

test('a cycle runs its five phases, reports its progress, and charges what the day was charged', async () => {
  const lull = await startDreamer();
  const labels = new Set();
  const slept = await lull.sleep({ onProgress: ({ label }) => labels.add(label) });
  expect(slept.outcomes).toEqual(all('done'));
  expect([...labels].slice(-5)).toEqual([
    'Falling asleep',
    'Replaying notes',
    'Imagining',
    'Checking ideas against the notes',
    'Waking',
  ]);
  expect(tokensOf((await lull.report()).phases)).toBe(slept.tokens);
});

test('all nine kinds of event are stored', async () => {
  const { lull } = await wokenAt('gist', 0, {
    script: { glimpse: ({ turn }) => (turn ? undefined : 'No.') },
  });
  await lull.sleep();
  const stored = new Set((await lull.report()).events.map(({ event }) => event.type));
  expect(stored).toEqual(new Set(cycleEventSchema.options.map(({ shape }) => shape.type.value)));
  expect(stored.size).toBe(9);
});

test('unattended there is one cycle a night, and asking brings another', async () => {
  const lull = await startDreamer({ onset: { enabled: false } });
  await lull.sleep({ trigger: 'idle' });
  expect((await lull.sleep({ trigger: 'idle' })).outcomes).toEqual(all('skipped: already_slept'));
  expect((await lull.sleep()).outcomes.replay).toBe('done');
  lull.passDays(1);
  expect((await lull.sleep({ trigger: 'idle' })).outcomes.replay).toBe('done');
});

test('folders take turns, and one with too little to think with is passed over', async () => {
  const notes = [plainNotes(3), scratchFolder({ 'List.md': 'eggs' }), plainNotes(3)];
  const lull = await startDreamer({ settings: { notes } });
  for (const folder of [notes[0], notes[2], notes[0]]) {
    await lull.sleep();
    expect((await lull.report()).folder).toBe(folder);
  }
  const poor = await startDreamer({ notes: notes[1] });
  expect((await poor.sleep()).outcomes).toEqual(all('skipped: too_few_notes'));
});

test('a server without embeddings is asked for them once, and words stand in', async () => {
  const lull = await startDreamer({ script: { embed: null } });
  expect((await lull.sleep()).outcomes).toEqual(all('done'));
  expect((await lull.morning()).fragments).toHaveLength(2);
});

test.each([1, 900, 3000, 9000])(
  'a budget of %i tokens is never overspent, and fails nothing',
  async (dailyTokens) => {
    const lull = await startDreamer({ settings: { dailyTokens } });
    const { tokens, steps } = await lull.sleep();
    expect(tokens).toBeLessThanOrEqual(0.9 * dailyTokens);
    expect(steps.filter(({ status }) => status === 'failed')).toEqual([]);
  },
);

describe('the alarm', () => {
  test.each([
    ['onset', 'glimpse', 5],
    ['onset', 'rating', 5],
    ['replay', 'gist', 3],
    ['imagination', 'draft', 3],
    ['integration', 'rating', 15],
    ['return', 'opening', 0],
  ])(
    'in %s, during a %s, leaves a sound journal, and only that call is made again',
    async (phase, kind, turn) => {
      const { lull, stopped } = await wokenAt(kind, turn);
      const at = PHASES.indexOf(phase);
      expect(Object.values(stopped.outcomes)).toEqual(
        PHASES.map((_, place) => (place < at ? 'done' : 'stopped')),
      );
      expect(lull.journal().pragma('integrity_check')).toEqual([{ integrity_check: 'ok' }]);
      expect(lull.journal().pragma('foreign_key_check')).toEqual([]);
      const saved = at === 0 ? 5 : 12;
      expect(await lull.events('alarm-abort')).toMatchObject([{ saved }]);
      expect(stopped.fragments.filter((fragment) => fragment.kind === 'glimpse')).toHaveLength(saved);
      const { id, budget } = await lull.report();

      const resumed = await lull.sleep({ trigger: 'idle' });
      expect(Object.values(resumed.outcomes)).toEqual(
        PHASES.map((_, place) => (place < at ? 'skipped: already_done' : 'done')),
      );
      const calls = { glimpse: 12, rating: 22, gist: 10, draft: 10, opening: 1 };
      for (const [name, usual] of Object.entries(calls)) {
        expect(lull.asked(name), name).toHaveLength(usual + Number(name === kind));
      }
      const report = await lull.report();
      expect(report).toMatchObject({ id, budget, ended: true });
      expect(tokensOf(report.phases)).toBe(stopped.tokens + resumed.tokens);
      expect(await lull.events('onset-started')).toHaveLength(1);
      expect((await lull.morning()).fragments).toHaveLength(2);
    },
  );

  test('that keeps ringing cannot take onset past its share', async () => {
    let alarm = new AbortController();
    const lull = await startDreamer({
      settings: { dailyTokens: 12_000 },
      script: { glimpse: () => alarm.abort() },
    });
    while ((await lull.sleep({ signal: alarm.signal })).outcomes.onset === 'stopped')
      alarm = new AbortController();
    const { phases, budget, earlierId } = await lull.report();
    expect(earlierId).toBeNull();
    expect(lull.asked('glimpse').length).toBeGreaterThan(1);
    expect(phases[0].cost.tokens).toBeLessThanOrEqual(0.15 * budget.tokens);
  });

  test('leaves drafts to the next night, which drops those whose quotes have gone', async () => {
    const { lull } = await wokenAt('rating', 0, { onset: { enabled: false } });
    const [stale, ...others] = lull.thoughts('hypothesis');
    writeFileSync(join(lull.notes, stale.sources[0].path), 'Rewritten.');
    lull.passDays(1);
    const texts = (await lull.sleep()).fragments.map(({ text }) => text);
    expect(texts).not.toContain(stale.text);
    expect(others.some(({ text }) => texts.includes(text))).toBe(true);
  });
});

describe('a failing model', () => {
  test('in one phase does not stop the rest', async () => {
    const lull = await startDreamer({ script: { gist: () => 'Let me think about that.' } });
    expect((await lull.sleep()).outcomes).toEqual({
      ...all('done'),
      replay: "failed: The model's reply was not in the form asked for.",
    });
    expect((await lull.morning()).fragments).toHaveLength(2);
  });

  test('does not pass for a night that found nothing, and is tried again', async () => {
    let failure: Error | undefined = new Error();
    const lull = await startDreamer({ script: { glimpse: () => failure, gist: () => failure } });
    expect((await lull.sleep({ trigger: 'idle' })).outcomes).toMatchObject({
      onset: expect.stringMatching(/^failed: .*500/),
      imagination: 'skipped: nothing_to_develop',
      integration: 'skipped: nothing_to_integrate',
      return: 'skipped: needs_onset',
    });
    expect(await lull.call('opening', { date: lull.today() })).toBeNull();
    failure = undefined;
    expect((await lull.sleep({ trigger: 'idle' })).outcomes).toEqual(all('done'));
  });
});

describe('what must reach no prompt', () => {
  test('a night ends when another process excludes a note, and keeps nothing of the reply under way', async () => {
    const script = {
      gist: async () => void (await commandLine(lull.home.root).json('never', `${coin(0)}.md`)),
    };
    const lull = await startDreamer({ notes: plainNotes(8), script, onset: { enabled: false } });
    const { outcomes } = await lull.sleep();
    expect(outcomes).toMatchObject({ replay: 'stopped', imagination: 'stopped' });
    expect([lull.asked('gist').length, lull.thoughts('gist')]).toEqual([1, []]);
  });

  test('an excluded note takes its ideas and the opening out of sight, and forgetting deletes them', async () => {
    const lull = await startDreamer({ notes: plainNotes(8) });
    await lull.sleep();
    const { note, quote } = (await lull.morning()).fragments[0].sources[0];
    const secrets = new RegExp(`\\b(${note.title}|${quote.split(' ')[1]})\\b`);
    const stored = () =>
      JSON.stringify(
        ['thoughts', 'citations', 'ideas', 'cycle_events', 'cycle_phases'].map((table) =>
          lull.journal().prepare(`SELECT * FROM ${table}`).all(),
        ),
      );

    await lull.call('changeSettings', { exclude: [note.path] });
    await lull.call('refresh');
    expect(await lull.call('opening', { date: lull.today() })).toBeNull();
    expect(JSON.stringify(await lull.report())).not.toMatch(secrets);
    const askedBefore = lull.asked().length;
    await lull.sleep();
    expect(lull.asked().length).toBeGreaterThan(askedBefore);
    expect(JSON.stringify(lull.asked().slice(askedBefore))).not.toMatch(secrets);

    expect(stored()).toMatch(secrets);
    await lull.call('forget');
    expect(stored()).not.toMatch(secrets);
  });

  test('an idea that was saved as a note is not thought with', async () => {
    const lull = await startDreamer({ notes: plainNotes(4), onset: { enabled: false } });
    const [{ id, text }] = (await lull.sleep()).fragments;
    const [plan] = await lull.call('previewWrite', { id });
    await lull.call('write', { id, plan });
    await lull.sleep();
    expect(lull.asked('gist').filter(({ message }) => message.includes(text))).toEqual([]);
    expect(lull.asked('gist')).toHaveLength(8);
  });
});
