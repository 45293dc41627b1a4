import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startDreamer } from '../sleep/support/dreamer.ts';
import { coin } from '../sleep/support/scripted-model.ts';
import { backdate, contentsOf, scratchFolder } from '../support/scratch.ts';

// Whatever the user does, a marked word that is in no included note is in no output, and after a forget in no file.

const NOTES = 8;
const MARKED = /zq[a-z]{6}x/g;
const marked = (number: number) => `zq${coin(number)}x`;

/** Each note shares a passage's marked phrase with the next, and links to the one after that. */
function noteText(at: number) {
  const passage = (shared: number, own: number) =>
    `The ${coin(600 + shared)} keeps its ${marked(shared)} ${coin(700 + shared)} beside the ${marked(own)} all through the winter.`;
  return [
    `# ${coin(900 + at)} ${marked(100 + at)}`,
    passage(at, 200 + at),
    passage((at + 1) % NOTES, 300 + at),
    `Our ${coin(800 + at)} went with the ${marked(400 + at)} to [[n${(at + 3) % NOTES}]] on a cold and windy day. #${marked(500 + (at % 2))}`,
  ].join('\n\n');
}

async function startWorld() {
  const files = Array.from({ length: NOTES }, (_, at) => ({ path: `d${at % 4}/n${at}.md`, isNever: false }));
  const parent = scratchFolder(
    Object.fromEntries(files.map(({ path }, at) => [`a/Notes/${path}`, noteText(at)])),
  );
  const transcript = join(scratchFolder({ 'project/chat.jsonl': '' }), 'project/chat.jsonl');
  // The model's own words stay after an edit, so these hold no marked word. A gist repeats its whole passage.
  const unmarked = (_, usual) => JSON.stringify(usual).replace(MARKED, '');
  const lull = await startDreamer({
    notes: join(parent, 'a/Notes'),
    onset: { enabled: false },
    settings: { excludeTags: ['hush'], conversations: [dirname(transcript)] },
    script: {
      feeling: () => ({ passage: 1, feeling: 'worry', intensity: 0.8 }),
      narrative: () => ({
        dream: 'I row across a lake of slow bells while the shore keeps moving further away.',
      }),
      opinion: ({ message }) => ({
        relation: `Each one leans hard upon “${message.match(MARKED)?.at(-1)}” somehow.`,
        keep: true,
      }),
      draft: unmarked,
      opening: unmarked,
    },
  });
  const world = { lull, files, transcript, root: lull.notes, globs: [], coined: 510 };
  await lull.call('refresh');
  const said = { role: 'user', content: `I told it about the ${marked(509)} and could not sleep.` };
  writeFileSync(
    transcript,
    JSON.stringify({ type: 'user', timestamp: new Date().toISOString(), message: said }),
  );
  for (const { path } of files.slice(0, 3)) {
    appendFileSync(
      join(world.root, path),
      `\n\nToday the ${marked(world.coined++)} frightened me more than ever before.`,
    );
    backdate(join(world.root, path), new Date().setHours(1));
  }
  return world;
}

const fileOf = (world, at: number) => join(world.root, world.files[at].path);
const change = (edit) => (world, at) => {
  const file = fileOf(world, at);
  if (existsSync(file)) writeFileSync(file, edit(readFileSync(file, 'latin1'), world), 'latin1');
};
const paragraphs = (edit) => change((text, world) => edit(text.split('\n\n'), world).join('\n\n'));

const STEPS = {
  reword: paragraphs((all, world) =>
    all.with(
      1 % all.length,
      all[1 % all.length].replace(MARKED, () => marked(world.coined++)),
    ),
  ),
  removePassage: paragraphs((all) => all.toSpliced(2, 1)),
  removeLast: paragraphs((all) => all.slice(0, -1)),
  retitle: change((text, world) => text.replace(/^# .*/, `# ${marked(world.coined++)}`)),
  empty: change(() => ''),
  tag: change((text) => `${text}\n\n#hush`),
  optOut: change((text) => `${text}\n\nlull:: false`),
  misencode: change((text) => `${text}\n\nCaf\xe9`),
  lift: change((text) => text.replace(/#hush|lull:: false|\xe9/g, '')),
  delete: (world, at) => rmSync(fileOf(world, at), { force: true }),
  deleteTranscript: ({ transcript }) => rmSync(transcript, { force: true }),
  rename(world, at) {
    const [from, path] = [fileOf(world, at), `moved/m${world.coined++}.md`];
    mkdirSync(join(world.root, 'moved'), { recursive: true });
    if (existsSync(from)) renameSync(from, join(world.root, (world.files[at].path = path)));
  },
  async renameParent(world) {
    renameSync(dirname(world.root), `${dirname(world.root)}a`);
    world.root = join(`${dirname(world.root)}a`, 'Notes');
    await world.lull.call('changeSettings', { notes: [world.root] });
  },
  glob: (world, at) => world.lull.call('changeSettings', { exclude: (world.globs = [world.files[at].path]) }),
  async never({ lull, files }, at) {
    const note = lull
      .all()
      .flatMap(({ fromNote, toNote }) => [fromNote, toNote])
      .find(({ path }) => path === files[at].path);
    if (note) await lull.call('never', { noteId: note.id, scope: 'note' });
    files[at].isNever ||= note !== undefined;
  },
  restore({ lull }) {
    lull.session.close();
    writeFileSync(lull.home.journalFile, Buffer.from(readFileSync(lull.home.journalFile)).fill('x', 0, 100));
  },
  async live({ lull }) {
    const refusedWithoutNotes = (error) => expect(error.message).toContain('no notes to read');
    await lull.dream(2).catch(refusedWithoutNotes);
    await lull.call('sleep', { trigger: 'asked', today: true });
    for (const { id } of (await lull.morning()).fragments) await lull.call('promote', { id });
    lull.passDays(1);
  },
};

function includedWords(world) {
  const texts = world.files
    .filter(
      ({ path, isNever }) => !isNever && !world.globs.includes(path) && existsSync(join(world.root, path)),
    )
    .map(({ path }) => readFileSync(join(world.root, path), 'latin1'))
    .filter((text) => !/#hush|lull:: false|\xe9/.test(text));
  return new Set([...texts, existsSync(world.transcript) ? marked(509) : ''].join().match(MARKED));
}

const wordsIn = (value) => new Set(JSON.stringify(value).toLowerCase().match(MARKED));

async function outputsOf({ lull }) {
  const exported = await lull.call('exportJournal', { format: 'json' });
  const days = await lull.call('calendar');
  return [
    exported,
    await lull.call('exportJournal', { format: 'markdown' }),
    await Promise.all(
      days.flatMap(({ date }) => [lull.call('morning', { date }), lull.call('opening', { date })]),
    ),
    await lull.call('cycle', {}),
    await lull.call('tidy', { limit: 50 }),
    contentsOf(lull.home.dreamsFolder),
  ];
}

const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS), 'live'), fc.nat(NOTES - 1)), {
  minLength: 8,
  maxLength: 14,
});

test('no word outlives the notes that held it', { timeout: 240_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (plan) => {
      const world = await startWorld();
      const { lull } = world;
      await STEPS.live(world);
      const [pair] = lull.all();
      await lull.call('write', { id: pair.id, plan: (await lull.call('previewWrite', { id: pair.id }))[0] });
      const everShown = wordsIn(await outputsOf(world));
      expect(everShown.size).toBeGreaterThan(2 * NOTES);
      expect(await lull.call('diaryDays')).toHaveLength(1);

      for (const [name, at] of plan) {
        const askedBefore = lull.asked().length;
        await STEPS[name](world, at);
        const shown = wordsIn([await outputsOf(world), lull.asked().slice(askedBefore)]);
        expect(shown.difference(includedWords(world)), `after ${name}`).toEqual(new Set());
      }
      for (const query of everShown.difference(includedWords(world)))
        expect(await lull.call('search', { query })).toEqual([]);
      await lull.call('forget');
      expect(wordsIn(contentsOf(lull.home.root)).difference(includedWords(world))).toEqual(new Set());
    }),
    {
      seed: Number(process.env.LULL_SEED ?? 1),
      numRuns: Number(process.env.LULL_RUNS ?? 10),
      endOnFailure: true,
    },
  );
});
