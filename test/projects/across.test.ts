import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { idsOf, startLull } from '../support/lull.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';
import { FIX, problemAndFix } from './support.ts';

const isAcross = ({ fromNote, toNote }) => fromNote.folder !== toNote.folder;

async function withCard(settings = {}) {
  const projects = problemAndFix();
  const lull = startLull({ notes: projects.root, settings });
  await lull.dream(2);
  const card = (await lull.morning()).fragments.find(isAcross);
  const intoShop = async () =>
    (await lull.call('previewWrite', { id: card.id })).find(
      ({ changes }) => changes[0].folder === projects.memoryOf('shop'),
    );
  return { ...projects, ...lull, card, intoShop };
}

test('a problem meets its fix in another project, whose copy gets an index line and is undone whole', async () => {
  const { root, memoryOf, home, call, card } = await withCard({ linkOnPromote: true });
  expect([card.fromNote, card.toNote].map(({ folderName, path }) => `${folderName} ${path}`).sort()).toEqual([
    'ledger feedback_raw_body.md',
    'shop project_refunds.md',
  ]);
  const index = join(memoryOf('shop'), 'MEMORY.md');
  writeFileSync(index, readFileSync(index, 'utf8').replaceAll('\n', '\r\n'));
  const before = contentsOf(root);
  expect(await call('promote', { id: card.id })).toMatchObject({ writeNext: false });
  const { json } = commandLine(home.root);
  const { changes } = await json('link', card.id);
  expect(contentsOf(root)).toEqual(before);

  await json('link', card.id, '--in', 'shop', '--yes');
  const after = contentsOf(memoryOf('shop'));
  expect(after['feedback_raw_body.md']).toBe(changes[0].text);
  expect(changes[0].text).toContain(
    `type: feedback\n---\n\n${FIX}\n\nSee the other note.\n\nCopied from ledger.`,
  );
  expect(readFileSync(index, 'utf8').endsWith(`\r\n${changes[1].text}\r\n`)).toBe(true);
  expect(changes[1].text).toContain('(feedback_raw_body.md)');
  await call('undo', {});
  expect(contentsOf(root)).toEqual(before);
});

test('a copy replaces no file, starts a missing index, and carries no secret and no word of an excluded note', async () => {
  const { memoryOf, call, intoShop } = await withCard();
  const lesson = join(memoryOf('ledger'), 'feedback_raw_body.md');
  appendFileSync(lesson, '\npassword: hunter2Zx9q\n');
  writeFileSync(join(memoryOf('shop'), 'feedback_raw_body.md'), 'Mine.\n');
  rmSync(join(memoryOf('shop'), 'MEMORY.md'));
  const { changes } = await intoShop();
  expect(changes.map(({ path }) => path)).toEqual(['feedback_raw_body-2.md', 'MEMORY.md']);
  expect(changes[0].text).toContain('password: •••');

  await call('changeSettings', { exclude: ['note_1'] });
  const [{ text }] = (await intoShop()).changes;
  expect(text).toContain(FIX);
  expect(text).not.toContain('the other note');
});

test.each(['shop', 'ledger'])(
  'leaving out %s hides the card, and forgetting takes its words',
  async (project) => {
    const { memoryOf, home, call, morning, card } = await withCard();
    await call('removeFolder', { path: memoryOf(project) });
    expect(idsOf((await morning()).fragments)).not.toContain(card.id);
    expect(await call('fragment', { id: card.id })).toBeNull();
    expect(idsOf(await call('search', { query: 'webhook' }))).toEqual([]);
    await call('forget');
    const words = project === 'shop' ? 'although the secret' : 'reorders its keys';
    expect(Object.values(contentsOf(home.root)).some((bytes) => bytes.includes(words))).toBe(false);
  },
);

test('a personal vault meets the projects only while the user has it joined', async () => {
  const { root, memoryOf } = problemAndFix();
  const vault = scratchFolder({ '.obsidian/app.json': '{}' });
  cpSync(join(memoryOf('shop'), 'project_refunds.md'), join(vault, 'Refunds.md'));
  rmSync(memoryOf('shop'), { recursive: true });
  const { call, dream, morning } = startLull({ notes: root, settings: { notes: [root, vault] } });
  expect((await dream(2)).filter(isAcross)).toEqual([]);
  await call('joinFolder', { path: vault, isJoined: true });
  const [{ id }] = (await dream(2)).filter(isAcross);
  const plans = await call('previewWrite', { id });
  expect(plans.find(({ changes }) => changes[0].folder === vault).changes).toHaveLength(1);
  await call('joinFolder', { path: vault, isJoined: false });
  expect((await morning()).fragments.filter(isAcross)).toEqual([]);
});
