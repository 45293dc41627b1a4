import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withFolder } from '../../app/actions/read/folders.ts';
import { applyPlan } from '../../app/actions/review/edit-files.ts';
import { unwatched } from '../../app/contract/work.ts';
import { saveIdea } from '../../app/journal/cards/ideas.ts';
import { beginEdit } from '../../app/journal/review/edits.ts';
import { applyEdit } from '../../app/notes/edit/apply.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf } from '../support/scratch.ts';

async function previewed() {
  const lull = startLull();
  const before = contentsOf(lull.notes);
  const [pair, other] = await lull.dream();
  await lull.call('promote', { id: pair.id, remark: 'Same\nthing twice' });
  const edits = (await lull.call('previewWrite', { id: pair.id })).map(({ changes }) => changes[0]);
  const file = join(lull.notes, pair.from);
  return {
    lull,
    before,
    pair,
    other,
    edits,
    file,
    write: () => lull.call('write', { id: pair.id, plan: { changes: [edits[0]] } }),
  };
}

test('promoting and previewing touch no note, and offer a line for each', async () => {
  const { lull, before, pair, edits } = await previewed();
  expect(edits.map(({ path }) => path)).toEqual([pair.from, pair.to]);
  expect(edits[0].text).toContain('Same thing twice');
  expect(contentsOf(lull.notes)).toEqual(before);
});

test('undo is one stack of verdicts and writes, and survives a restart', async () => {
  const { lull, before, pair, other, edits, write } = await previewed();
  expect((await write()).written).toEqual({ path: pair.from, text: edits[0].text });
  await lull.call('dismiss', { id: other.id });
  lull.session.close();
  const undone = [await lull.call('undo', {}), await lull.call('undo', {})];
  expect(undone.map(({ id }) => id)).toEqual([other.id, pair.id]);
  expect(contentsOf(lull.notes)).toEqual(before);
  expect(lull.all()[0]).toMatchObject({ verdict: 'promoted', written: null });
  await lull.call('undo', {});
  expect(lull.all()[0]).toMatchObject({ verdict: null, remark: null, retired: null });
  await expect(lull.call('undo', {})).rejects.toThrow('nothing to undo');
});

test('undo by id restores the verdict before, and a repeated verdict is no step', async () => {
  const { lull, pair, other } = await previewed();
  await lull.call('dismiss', { id: pair.id, why: 'obvious' });
  await lull.call('dismiss', { id: pair.id, why: 'obvious' });
  await lull.call('promote', { id: other.id });
  await lull.call('undo', { id: pair.id });
  expect(lull.all().slice(0, 2)).toMatchObject([
    { verdict: 'promoted', remark: 'Same\nthing twice' },
    { verdict: 'promoted' },
  ]);
});

test('the quick undo takes back a verdict, and leaves a write to the full one', async () => {
  const { lull, other, write } = await previewed();
  await write();
  await lull.call('dismiss', { id: other.id });
  expect(await lull.call('undoAnswer', {})).toMatchObject({ id: other.id });
  expect(await lull.call('undoAnswer', {})).toBeNull();
  expect(lull.all().map(({ verdict }) => verdict)).toEqual(['promoted', null, null]);
});

test('a note that changed since the preview is not written', async () => {
  const { file, write } = await previewed();
  appendFileSync(file, 'Typed meanwhile.\n');
  const typed = readFileSync(file);
  await expect(write()).rejects.toThrow('changed since the preview');
  expect(readFileSync(file)).toEqual(typed);
});

test('only what Lull drafted is written, and only once', async () => {
  const { lull, before, pair, edits, write } = await previewed();
  for (const change of [{ addition: 'Anything\n' }, { path: '../outside.md', beforeHash: null }]) {
    await expect(
      lull.call('write', { id: pair.id, plan: { changes: [{ ...edits[0], ...change }] } }),
    ).rejects.toThrow('nothing was written');
  }
  expect(contentsOf(lull.notes)).toEqual(before);
  await write();
  await expect(write()).rejects.toThrow('already written');
});

test('undo finds the line after the note was edited and renamed', async () => {
  const { lull, file, write } = await previewed();
  const original = readFileSync(file, 'utf8');
  await write();
  writeFileSync(file, `A new opening.\n\n${readFileSync(file, 'utf8')}`);
  renameSync(file, join(lull.notes, 'Renamed.md'));
  expect((await lull.call('undo', {})).message).toContain('Renamed.md');
  expect(readFileSync(join(lull.notes, 'Renamed.md'), 'utf8')).toBe(`A new opening.\n\n${original}`);
});

test('a line that the user has edited is left alone, and does not block the stack', async () => {
  const { lull, file, write } = await previewed();
  await write();
  const edited = readFileSync(file, 'utf8').replace('Same thing twice', 'My own words');
  writeFileSync(file, edited);
  expect((await lull.call('undo', {})).message).toContain('left alone');
  expect(readFileSync(file, 'utf8')).toBe(edited);
  expect((await lull.call('undo', {})).message).toContain('verdict');
});

test.each([
  ['has the note without the line', (file, original) => writeFileSync(file, original)],
  ['lacks the note', (file) => rmSync(file)],
])('an undo on a git branch that %s keeps the link undoable', async (_, checkOut) => {
  const { lull, before, pair, file, write } = await previewed();
  const original = readFileSync(file);
  await write();
  const linked = readFileSync(file);
  checkOut(file, original);
  expect((await lull.call('undo', {})).message).toContain('left alone');
  expect(lull.all()[0]).toMatchObject({ id: pair.id, verdict: 'promoted', written: null });
  writeFileSync(file, linked);
  expect((await lull.call('undo', {})).message).toContain('Took the line out');
  expect(contentsOf(lull.notes)).toEqual(before);
});

test('an undo while the folder is unplugged says so, and loses nothing', async () => {
  const { lull, before, write } = await previewed();
  await write();
  renameSync(lull.notes, `${lull.home.root}/away`);
  await expect(lull.call('undo', {})).rejects.toThrow('drive connected');
  renameSync(`${lull.home.root}/away`, lull.notes);
  await lull.call('undo', {});
  expect(contentsOf(lull.notes)).toEqual(before);
});

test('a card opens its note after a rename, and not the note that took its name', async () => {
  const { lull, pair, file } = await previewed();
  renameSync(file, join(lull.notes, 'Renamed.md'));
  writeFileSync(file, 'Ferries leave on the hour.');
  expect((await lull.call('noteAddress', { noteId: pair.fromNote.id })).file).toBe(
    join(lull.notes, 'Renamed.md'),
  );
});

test.each([true, false])(
  'a write cut short by a crash is settled by what the note holds: %s',
  async (reachedNote) => {
    const { lull, before, pair, edits } = await previewed();
    beginEdit(lull.session.journal(), pair.id, [{ ...edits[0], folderId: 1, noteId: pair.fromNote.id }]);
    if (reachedNote) applyEdit(lull.notes, edits[0]);
    await lull.call('refresh');
    expect(lull.all()[0].written !== null).toBe(reachedNote);
    await lull.call('undo', {});
    expect(contentsOf(lull.notes)).toEqual(before);
  },
);

test('an idea is saved as a note that Lull does not read back, and undo removes it', async () => {
  const { lull, before, pair } = await previewed();
  const sources = [pair.fromNote, pair.toNote].map(({ id }) => ({
    role: 'source',
    noteId: id,
    quote: { text: 'the', line: 1, marks: [] },
  }));
  const text = 'What if ../rest/ is [[the work]]? <img src="x">';
  const idea = {
    kind: 'hypothesis',
    folderId: 1,
    createdMs: 1,
    score: 1,
    model: 'm',
    provenance: 'p',
    confidence: 0.2,
    marker: null,
  };
  const id = saveIdea(lull.session.journal(), { ...idea, text, sources, offered: true });
  const [plan] = await lull.call('previewWrite', { id });
  const [edit] = plan.changes;
  await lull.call('write', { id, plan });
  expect(contentsOf(lull.notes)[edit.path]).toContain(pair.toNote.title);
  expect(edit.text).not.toContain('[[the work]]');
  expect(await lull.call('skipped', { folder: lull.notes })).toMatchObject([{ path: edit.path }]);
  await lull.call('undo', {});
  expect(contentsOf(lull.notes)).toEqual(before);
});

describe('a plan of several files', () => {
  async function planned() {
    const { lull, before, pair, edits } = await previewed();
    const journal = lull.session.journal();
    const ids = [pair.fromNote.id, pair.toNote.id];
    const apply = () =>
      withFolder(lull.session.context(), lull.notes, unwatched, (folder) =>
        applyPlan(journal, pair.id, { changes: edits }, () => folder),
      );
    const begin = () =>
      beginEdit(
        journal,
        pair.id,
        edits.map((edit, at) => ({ ...edit, folderId: 1, noteId: ids[at] })),
      );
    return { lull, before, edits, apply, begin };
  }

  test('changes them all, and one undo restores them all', async () => {
    const { lull, before, edits, apply } = await planned();
    await apply();
    for (const { path, text } of edits) expect(readFileSync(join(lull.notes, path), 'utf8')).toContain(text);
    await lull.call('undo', {});
    expect(contentsOf(lull.notes)).toEqual(before);
  });

  test('changes none if the last has been edited since the preview', async () => {
    const { lull, edits, apply } = await planned();
    appendFileSync(join(lull.notes, edits[1].path), 'Typed meanwhile.\n');
    const typed = contentsOf(lull.notes);
    await expect(apply()).rejects.toThrow('changed since the preview');
    expect(contentsOf(lull.notes)).toEqual(typed);
    expect(lull.all()[0].written).toBeNull();
  });

  test('is taken back after a crash halfway', async () => {
    const { lull, before, edits, begin } = await planned();
    begin();
    applyEdit(lull.notes, edits[0]);
    await lull.call('refresh');
    expect(contentsOf(lull.notes)).toEqual(before);
    expect(lull.all()[0].written).toBeNull();
  });
});
