import { appendFileSync, chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seedJournal } from '../desktop/window/support/seed.ts';
import { commandLine } from '../support/cli.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';

/** Three promoted pairs, of which the first two have a note in common. */
async function promoted() {
  const notes = scratchFolder({
    '.obsidian/daily-notes.json': '{}',
    'Bread.md': '- Dough asks for patience and [[Warmth]].\n- Salt comes last.\n',
    'Seeds.md': 'Parsley takes patience and [[Warmth]].\n',
    'Sea.md': 'Salt dries on the rocks.\n',
    'Warmth.md': 'Beside the boiler.\n',
    'Knots.md': 'A bowline holds under strain.\n',
    'Choir.md': 'The altos sing without strain.\n',
  });
  const lull = startLull({ notes });
  const ids = await seedJournal(lull.home.root, ({ dream }) =>
    dream([
      { notes: ['Bread.md', 'Warmth.md', 'Seeds.md'], shared: 'patience' },
      { notes: ['Bread.md', 'Sea.md'], shared: 'Salt' },
      { notes: ['Knots.md', 'Choir.md'], shared: 'strain' },
    ]),
  );
  for (const id of ids) await lull.call('promote', { id, remark: `Thought ${id}` });
  const unwritten = async () => (await lull.call('unwrittenPromotions', { limit: 10 })).ids.toSorted();
  return { lull, notes, ids, unwritten, before: contentsOf(notes) };
}

test('a saved note stays written while the user writes on in it, and the journal keeps no copy of its quotes', async () => {
  const { lull, notes, ids, unwritten } = await promoted();
  const request = { id: ids[0], way: 'note' };
  const [plan] = await lull.call('previewWrite', request);
  await lull.call('write', { ...request, plan });
  expect(plan.changes[0].text).toContain('Parsley');
  expect(JSON.stringify(lull.session.journal().prepare('SELECT * FROM changes').all())).not.toContain(
    'Parsley',
  );

  appendFileSync(join(notes, 'Bread and Seeds.md'), '\nMore of my own.\n');
  appendFileSync(join(notes, 'Knots.md'), '\nAs in [[Choir]].\n');
  expect(await unwritten()).toEqual([ids[1]]);
  expect((await lull.call('fragment', { id: ids[0] })).written.path).toBe('Bread and Seeds.md');
  expect((await lull.call('undo', {})).message).toContain('left alone');
  expect(contentsOf(notes)['Bread and Seeds.md']).toContain('More of my own');
});

describe('writing together', () => {
  test.each(['beside', 'end', 'note', 'daily'])(
    'as %s writes what was shown, and one undo restores all',
    async (way) => {
      const { lull, notes, ids, unwritten, before } = await promoted();
      const plans = await lull.call('previewTogether', { ids, way });
      expect(contentsOf(notes)).toEqual(before);
      await lull.call('writeTogether', { plans, way });
      for (const { id, plan } of plans) {
        const [{ path, text }] = plan.changes;
        expect(text).toContain(`Thought ${id}`);
        expect(readFileSync(join(notes, path), 'utf8')).toContain(text);
      }
      expect(await unwritten()).toEqual([]);
      await lull.call('undo', {});
      expect(contentsOf(notes)).toEqual(before);
      expect(await unwritten()).toEqual(ids);
    },
  );

  test('leaves each card its own undo', async () => {
    const { lull, notes, ids } = await promoted();
    await lull.call('writeTogether', {
      plans: await lull.call('previewTogether', { ids, way: 'beside' }),
      way: 'beside',
    });
    await lull.call('undo', { id: ids[0] });
    expect(readFileSync(join(notes, 'Bread.md'), 'utf8')).toBe(
      '- Dough asks for patience and [[Warmth]].\n- Salt comes last.\n  - See also [[Sea]] — Thought 2\n',
    );
  });

  test.each([
    ['has changed', (file) => appendFileSync(file, 'Typed.\n')],
    ['is read-only', (file) => chmodSync(file, 0o444)],
  ])('writes nothing if the last note %s', async (message, spoil) => {
    const { lull, notes, ids, unwritten } = await promoted();
    const plans = await lull.call('previewTogether', { ids, way: 'beside' });
    spoil(join(notes, 'Knots.md'));
    const before = contentsOf(notes);
    await expect(lull.call('writeTogether', { plans, way: 'beside' })).rejects.toThrow(message);
    expect(contentsOf(notes)).toEqual(before);
    expect(await unwritten()).toEqual(ids);
  });
});

test('the command writes one card in a chosen way, and then the rest', async () => {
  const { lull, notes, ids, before } = await promoted();
  const command = commandLine(lull.home.root);
  const note = await command.json('link', ids[0], '--as', 'note', '--title', 'Waiting', '--yes');
  expect(contentsOf(notes)).toEqual({ ...before, 'Waiting.md': note.text });
  const { links } = await command.json('link', '--unwritten', '--as', 'beside', '--yes');
  expect(links).toMatchObject([
    { id: ids[2], path: 'Knots.md', written: true },
    { id: ids[1], path: 'Bread.md', written: true },
  ]);
  await command.json('undo');
  await command.json('undo');
  expect(contentsOf(notes)).toEqual(before);
});

test('one morning a week recalls a thought that is a week old, each in its turn', async () => {
  const { lull, ids } = await promoted();
  const recalled = [];
  for (let day = 0; day < 28; day++) {
    await seedJournal(lull.home.root, ({ show }) => show([ids[0]], lull.session.context().now()));
    const found = await lull.call('recall', { date: lull.today() });
    if (found) recalled.push({ day, remark: found.fragment.remark });
    lull.passDays(1);
  }
  expect(recalled.slice(0, 3).map(({ remark }) => remark)).toEqual(ids.map((id) => `Thought ${id}`));
  expect(recalled[0].day).toBe(7);
  expect(recalled[2].day - recalled[1].day).toBe(7);
});

test('the map has the links round promoted notes, and none to an excluded note', async () => {
  const { lull, notes } = await promoted();
  writeFileSync(join(notes, 'Diary.md'), '---\nlull: false\n---\n[[Knots]] and [[Sea]].\n');
  writeFileSync(join(notes, 'Boats.md'), '[[Knots]] and [[Sea]].\n');
  const [{ links }] = await lull.call('surroundings', { limit: 10 });
  expect(links.map((ends) => ends.toSorted().join(' ')).toSorted()).toEqual([
    'Boats.md Knots.md',
    'Boats.md Sea.md',
    'Bread.md Warmth.md',
    'Seeds.md Warmth.md',
  ]);
});
