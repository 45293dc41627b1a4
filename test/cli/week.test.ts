import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../app/contract/dates.ts';
import { coin, scriptedModel } from '../sleep/support/scripted-model.ts';
import { commandLine } from '../support/cli.ts';
import { sampleNotes } from '../support/scratch.ts';

async function start() {
  const { model } = await scriptedModel({
    feeling: () => ({ passage: 1, feeling: 'worry', intensity: 0.8 }),
    narrative: ({ turn }) => ({
      dream: `I row across a lake of ${coin(turn)} while the shore keeps moving further away.`,
    }),
  });
  const [lull, notes] = [commandLine(), sampleNotes()];
  writeFileSync(join(lull.home, 'settings.json'), JSON.stringify({ notes: [notes], model }));
  // A zone in which it is about noon, so that no day of the test has a midnight in it.
  const hoursBehind = new Date().getUTCHours() - 12;
  lull.env.TZ = `Etc/GMT${hoursBehind < 0 ? '' : '+'}${hoursBehind}`;
  lull.env.NODE_OPTIONS = `--import ${new URL('../support/shifted-clock.js', import.meta.url)}`;
  lull.env.CLOCK_SHIFT_MS = '0';
  return { ...lull, notes };
}

/** The ways in which editors save: by appending, by writing anew, and by replacing the file. */
const SAVES = [
  (notes, text) => appendFileSync(join(notes, 'Allotment/Compost.md'), `\n${text}\n`),
  (notes, text, day) => writeFileSync(join(notes, `Journal/day ${day}.md`), `\ufeff# Today\r\n\r\n${text}`),
  (notes, text, day) => {
    mkdirSync(join(notes, 'Inbox'), { recursive: true });
    writeFileSync(join(notes, 'Inbox/.draft'), text);
    renameSync(join(notes, 'Inbox/.draft'), join(notes, `Inbox/Café ${day}.md`));
  },
];

// The week ends on the real today, so that its last note has the time that the file system gave it.
test('a week of ordinary saves brings seven mornings and a diary', { timeout: 240_000 }, async () => {
  const { env, json, notes } = await start();
  env.CLOCK_SHIFT_MS = String(-7 * DAY_MS);
  await json('graph');
  const mornings = [];
  for (let day = 0; day < 7; day++) {
    env.CLOCK_SHIFT_MS = String((day - 6) * DAY_MS);
    SAVES[day % SAVES.length](notes, `I dread the ${coin(day)} meeting, and lay awake over it again.`, day);
    for (const seed of [day, day + 100]) await json('dream', '--seed', seed);
    const { steps, narrative } = await json('sleep', '--today');
    expect(steps.filter(({ status }) => status === 'failed')).toEqual([]);
    expect(narrative).toContain('I row across');
    mornings.push(await json('log'));
    await json(day % 2 ? 'promote' : 'dismiss', mornings.at(-1).fragments[0].id);
  }
  expect(new Set(mornings.map(({ date }) => date)).size).toBe(7);
  for (const { date, diaryDay, fragments } of mornings)
    expect([diaryDay, fragments[0].kind]).toEqual([date, 'resonance']);
  // The sample notes run short of pairs, and whether one night yields an idea is chance.
  expect(mornings.flatMap(({ fragments }) => fragments).length).toBeGreaterThanOrEqual(7 * 3);
  expect(mornings.some(({ fragments }) => fragments.some(({ kind }) => kind === 'hypothesis'))).toBe(true);
  expect((await json('export')).narratives).toHaveLength(7);
});

test('a step that fails from a fault in Lull makes `lull sleep` exit 1, though others are done', async () => {
  const { json, run, notes, home } = await start();
  await json('dream');
  SAVES[0](notes, 'I dread the meeting, and lay awake over it again.');
  new Database(join(home, 'journal.sqlite')).exec('DROP TABLE passages_read').close();
  const { code, stdout, stderr } = await run('sleep', '--today', '--json');
  expect(JSON.parse(stdout).steps.map(({ status }) => status)).toContain('done');
  expect({ code, stderr }).toMatchObject({ code: 1, stderr: expect.stringContaining('light-sleep failed') });
});
