import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { KnownNote } from '../../app/notes/moves/follow.ts';
import { folderWith, type Files } from './support.ts';

const PEAT =
  'Peat grows a millimetre a year, so a spade’s depth holds three centuries of pollen, ash and weather.';
const KILN = 'The kiln must cool for two days before it is opened, or the glaze will craze from rim to foot.';
const FORM =
  'Who came, what was decided, what is still open, who does what by when, and when we meet again.\n\n';

/** Follows one note as the journal does, handing each answer back with the next question. */
async function following(path: string, files: Files) {
  const folder = folderWith({ 'other.md': KILN, ...files });
  let known: KnownNote = {
    id: 1,
    path,
    state: 'present',
    fingerprint: (await folder.read()).fingerprint(path),
  };
  return {
    ...folder,
    /** As a sync service or a checkout does it: the file under the new name is another file. */
    recreate(from: string, to: string, edit = (text: string) => text) {
      folder.write(to, edit(readFileSync(folder.at(from), 'utf8')));
      folder.remove(from);
    },
    async where(options = {}) {
      [known] = (await folder.read(options)).follow([known]);
      return `${known.path} ${known.state}`;
    },
  };
}

describe('a note is followed', () => {
  it('through a rewrite in place', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.write('a.md', 'Something else entirely.');
    expect(await note.where()).toBe('a.md present');
  });

  it.each([
    ['a move', 'x/b.md', (text: string) => text],
    ['a rename with an edit', 'b.md', (text: string) => `${text.replace('# A', '# Bog time')} And beetles.`],
    [
      'a move with a large edit',
      'x/a.md',
      (text: string) =>
        `${text} Cutting it is like burning a library to keep warm for one evening, they say.`,
    ],
  ])('through %s', async (_, to, edit) => {
    const note = await following('a.md', { 'a.md': `# A\n\n${PEAT}` });
    note.recreate('a.md', to, edit);
    expect(await note.where()).toBe(`${to} present`);
  });

  it('through a move when it is empty', async () => {
    const note = await following('a.md', { 'a.md': '', 'b.md': '' });
    note.recreate('a.md', 'x/a.md');
    expect(await note.where()).toBe('x/a.md present');
  });

  it('through a rename and a whole rewrite, as long as it is the same file', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    // A file's identity counts only once it is older than a tick of the clock.
    await setTimeout(60);
    await note.where();
    note.move('a.md', 'b.md');
    note.write('b.md', 'Nothing as before.');
    expect(await note.where()).toBe('b.md present');
  });

  it('past a new note under its old name', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.recreate('a.md', 'b.md');
    note.write('a.md', 'A fresh start, about ferries.');
    expect(await note.where()).toBe('b.md present');
  });

  it('through a swap of names', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.recreate('a.md', 'held.txt');
    note.recreate('other.md', 'a.md');
    note.recreate('held.txt', 'other.md');
    expect(await note.where()).toBe('other.md present');
  });

  it('and not its copy', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.write('copy.md', PEAT);
    note.write('a.md', `${PEAT} More.`);
    expect(await note.where()).toBe('a.md present');
  });

  it.each([
    ['into an excluded folder', { globs: ['Private'] }, (text: string) => text],
    ['and marked at once', {}, (text: string) => `---\nlull: false\n---\n${text}`],
  ])('when it is moved %s', async (_, options, edit) => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.recreate('a.md', 'Private/b.md', edit);
    expect(await note.where(options)).toBe('Private/b.md excluded');
  });

  it('with a rebuilt index', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    await setTimeout(20);
    note.recreate('a.md', 'b.md');
    expect(await note.where({ inMemory: true })).toBe('b.md present');
  });

  it('out of the trash', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.recreate('a.md', '.trash/a.md');
    expect(await note.where()).toBe('a.md gone');
    note.recreate('.trash/a.md', 'back.md');
    expect(await note.where()).toBe('back.md present');
  });
});

describe('a deleted note is not mistaken', () => {
  it.each([
    ['for a twin that was always there', { 'twin.md': PEAT }, {}],
    ['for a new note', {}, { 'b.md': 'Ferries leave on the hour.' }],
    ['for a new namesake', {}, { 'x/a.md': 'Ferries leave on the hour.' }],
    ['for a new empty note', { 'a.md': '' }, { 'b.md': '' }],
    [
      'for another of its template',
      { 'a.md': `${FORM}Roof.`, 'c.md': `${FORM}Drains.` },
      { 'b.md': `${FORM}Fence.` },
    ],
  ])('%s', async (_, before, after) => {
    const note = await following('a.md', { 'a.md': PEAT, ...before });
    for (const [path, text] of Object.entries<string>(after)) note.write(path, text);
    note.remove('a.md');
    expect(await note.where()).toBe('a.md gone');
  });

  it('for a twin, with a rebuilt index', async () => {
    const note = await following('a.md', { 'a.md': PEAT, 'twin.md': PEAT });
    note.remove('a.md');
    expect(await note.where({ inMemory: true })).toBe('a.md gone');
  });

  it('for the next day’s', async () => {
    const note = await following('2026-01-01.md', { '2026-01-01.md': FORM });
    note.recreate('2026-01-01.md', '2026-01-02.md');
    expect(await note.where()).toBe('2026-01-01.md gone');
  });

  it('for a later note of the same name', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.remove('a.md');
    await note.where();
    note.write('a.md', 'Ferries leave on the hour.');
    expect(await note.where()).toBe('a.md gone');
  });

  it.each(['', 'Ferries leave on the hour.'])(
    'and an excluded one stays hidden when its text becomes %j',
    async (text) => {
      const note = await following('a.md', { 'a.md': PEAT });
      note.write('a.md', `${PEAT}\n\nlull:: false`);
      await note.where();
      note.write('a.md', text);
      expect([await note.where(), await note.where()]).toEqual(['a.md excluded', 'a.md excluded']);
      note.write('a.md', PEAT);
      expect(await note.where()).toBe('a.md present');
    },
  );

  it('and stays hidden if it was excluded', async () => {
    const note = await following('a.md', { 'a.md': PEAT });
    note.write('a.md', `${PEAT}\n\nlull:: false`);
    expect(await note.where()).toBe('a.md excluded');
    note.remove('a.md');
    expect(await note.where()).toBe('a.md excluded');
    note.write('a.md', 'Ferries leave on the hour.');
    expect(await note.where()).toBe('a.md excluded');
  });
});
