import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as anyTest } from 'vitest';
import { embedFolder } from '../../app/actions/model/embeddings.ts';
import { sentenceModelFor } from '../../app/actions/model/sentence-model.ts';
import { withFolder } from '../../app/actions/read/folders.ts';
import { unwatched } from '../../app/contract/work.ts';
import { markedIn } from '../floor/corpus.ts';
import { installSentenceModel } from '../model/support/real-models.ts';
import { commandLine } from '../support/cli.ts';
import { startLull } from '../support/lull.ts';
import { lacks } from '../support/needs.ts';
import { sampleNotes } from '../support/scratch.ts';

const test = anyTest.skipIf(lacks('sentenceModel'));

// Model-written. The first two share an idea and hardly a word; the last two share words and no idea.
const DRIVERS =
  'People work harder when they are given autonomy and the freedom to decide how to do their job.';
const LECTURER =
  'Employees who have the autonomy to choose their own methods put in more effort and care about the result.';
const NOTES = {
  'Depot.md': `The depot opens at five. Buses leave the depot with full tanks, and the depot washes them at night.\n\nWe tried it for a year at the garage, on both shifts. ${DRIVERS}\n`,
  'Lecture.md': `The choir hall was booked for a lecture, so the altos and tenors stayed to listen.\n\n${LECTURER}\n`,
  'Compiler.md':
    'The compiler emits a branch for every leaf of the syntax tree, then a pass will prune the dead ones before linking.\n',
  'Grandpa.md':
    'Grandpa would prune one dead branch of the old plum each Easter, while we children made crowns from every fallen leaf.\n',
};

function lullWithModel() {
  const notes = sampleNotes();
  for (const [name, text] of Object.entries(NOTES)) writeFileSync(join(notes, name), text);
  const lull = startLull({ notes });
  installSentenceModel(lull.home.root);
  const context = () => lull.session.context();
  const inFolder = (use) => withFolder(context(), context().folders[0], unwatched, use);
  return {
    ...lull,
    context,
    inFolder,
    vectorFile: () =>
      join(
        lull.home.indexFolder,
        readdirSync(lull.home.indexFolder).find((name) => name.endsWith('-vectors')),
      ),
    /** What is stored of a note, without embedding anything. */
    vectorsOf: (path: string) =>
      inFolder(({ corpus, reading }) =>
        reading.vectors
          .sentencesOf(corpus.graph.notes.findIndex((note) => note.path === path))
          .map(({ vector }) => Buffer.from(vector)),
      ),
  };
}

const joins = (a: string, b: string) => (pair) =>
  [pair.from, pair.to].toSorted().join() === [a, b].toSorted().join();

test('finds one idea in other words once the model has read the notes, and marks the two sentences', async () => {
  const lull = lullWithModel();
  expect((await lull.dream(25)).filter(({ foundBy }) => foundBy !== 'walk')).toEqual([]);
  expect(lull.all().find(joins('Depot.md', 'Lecture.md'))).toBeUndefined();

  expect(await lull.call('embed', {})).toEqual({ notesLeft: 0 });
  const echo = (await lull.dream(5)).find(joins('Depot.md', 'Lecture.md'));
  expect(echo).toMatchObject({ foundBy: 'echo', lane: 'far', path: [] });
  const { why, evidence, fromQuote, toQuote } = echo.receipts;
  expect([...markedIn(fromQuote), ...markedIn(toQuote)].toSorted()).toEqual([LECTURER, DRIVERS]);
  expect(why).toContain('The marked sentences say much the same in other words');
  expect(evidence[0].kind).toBe('meaning');

  // The rest of its note may change before the model runs again.
  writeFileSync(join(lull.notes, 'Lecture.md'), `A new first line.\n\n${NOTES['Lecture.md']}`);
  await lull.morning();
  expect(lull.all().find(({ id }) => id === echo.id)).toMatchObject({ retired: null, foundBy: 'echo' });
});

test('drops a waiting pair that shares words and no meaning', async () => {
  const lull = lullWithModel();
  const pair = (await lull.dream(25)).find(joins('Compiler.md', 'Grandpa.md'));
  expect(pair.retired).toBeNull();
  await lull.call('embed', {});
  await lull.morning();
  expect(lull.all().find(({ id }) => id === pair.id).retired).toBe('faded');
});

test('stops, resumes, follows a rename and reads only what has changed', async () => {
  const lull = lullWithModel();
  const embed = (isTimeUp?) =>
    lull.inFolder(({ reading }) =>
      embedFolder(sentenceModelFor(lull.context(), reading.corpus), reading, unwatched, isTimeUp),
    );
  const all = await embed(() => true);
  let allowed = 5;
  expect(await embed(() => allowed-- <= 0)).toBe(all - 5);
  expect(await embed()).toBe(0);

  renameSync(join(lull.notes, 'Depot.md'), join(lull.notes, 'Work', 'Garage.md'));
  expect(await embed(() => true)).toBe(0);
  expect(await lull.vectorsOf('Work/Garage.md')).toHaveLength(3);

  // A vector that the model would never give shows which passages are not read again.
  await lull.inFolder(({ corpus, reading: { vectors } }) => {
    const note = corpus.graph.notes.findIndex(({ path }) => path === 'Lecture.md');
    vectors.save(
      new Map([[note, vectors.sentencesOf(note).map((each) => ({ ...each, vector: each.vector.fill(7) }))]]),
    );
  });
  writeFileSync(join(lull.notes, 'Lecture.md'), NOTES['Lecture.md'].replace('effort', 'hours'));
  expect(await embed(() => true)).toBe(1);
  await embed();
  expect((await lull.vectorsOf('Lecture.md')).map((vector) => vector.every((byte) => byte === 7))).toEqual([
    true,
    false,
  ]);
});

test('keeps no vector of an excluded note, nor after a forget of a deleted passage, nor of text that it cannot read', async () => {
  const lull = lullWithModel();
  writeFileSync(
    join(lull.notes, 'Perro.md'),
    'El perro aprende más cuando la recompensa llega enseguida y sin gritos.\n',
  );
  await lull.call('embed', {});
  expect(await lull.vectorsOf('Perro.md')).toEqual([]);
  const [[excluded], [kept, deleted]] = [
    await lull.vectorsOf('Grandpa.md'),
    await lull.vectorsOf('Lecture.md'),
  ];
  const onDisk = () =>
    [excluded, kept, deleted].map((vector) => readFileSync(lull.vectorFile()).includes(vector));
  expect(onDisk()).toEqual([true, true, true]);

  await lull.call('changeSettings', { exclude: ['Grandpa.md'] });
  writeFileSync(join(lull.notes, 'Lecture.md'), NOTES['Lecture.md'].replace(LECTURER, ''));
  await lull.call('refresh');
  expect(onDisk()[0]).toBe(false);
  await lull.call('forget');
  expect(onDisk()).toEqual([false, true, false]);
});

test('dreams on when the vectors are damaged or the model is gone', async () => {
  const lull = lullWithModel();
  await lull.call('embed', { seconds: 0.5 });
  writeFileSync(lull.vectorFile(), Buffer.alloc(statSync(lull.vectorFile()).size, 'damage'));
  expect(await lull.dream()).toHaveLength(3);
  rmSync(lull.home.modelsFolder, { recursive: true });
  expect(await lull.call('embed', {})).toEqual({ notesLeft: 0 });
  expect(await lull.dream()).toHaveLength(3);
});

test('the command dreams on when the model is damaged, and says so', async () => {
  const lull = lullWithModel();
  const [folder] = readdirSync(lull.home.modelsFolder);
  writeFileSync(join(lull.home.modelsFolder, folder, 'model_quantized.onnx'), 'damage');
  const { stdout, stderr } = await commandLine(lull.home.root).run('dream', '--json');
  expect(JSON.parse(stdout).resonances).toHaveLength(3);
  expect(stderr).toContain('The sentence model does not run');
});
