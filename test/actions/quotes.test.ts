import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toJson } from '../../app/contract/fragment-json.ts';
import { saveOpinion } from '../../app/journal/sleep/opinions.ts';
import { commandLine } from '../support/cli.ts';
import { idsOf, startLull } from '../support/lull.ts';
import { contentsOf, sampleNotes, scratchFolder } from '../support/scratch.ts';

const PEAT =
  'Peat grows a millimetre a year. A spade of sphagnum moss holds three centuries of pollen and ash.';
const KILN =
  'Pack the kiln with sphagnum moss for a smoky glaze. The pollen burns off before the clay hardens.';
const OTHER = 'The ferry leaves on the hour, and waits for nobody at all.';

/** A promoted card with a remark and an opinion, between `Bog.md` and `Kiln.md`. */
async function promoted() {
  const notes = sampleNotes();
  const write = (path: string, text: string) => writeFileSync(join(notes, path), text);
  write('Bog.md', `# Quillwort fen\n\n${OTHER}\n\n${PEAT}\n`);
  write('Kiln.md', `${KILN}\n`);
  const lull = startLull({ notes });
  const { id, from } = (await lull.dream(8)).find(
    ({ from, to }) => [from, to].sort().join() === 'Bog.md,Kiln.md',
  );
  await lull.call('promote', { id, remark: 'Slow, twice' });
  saveOpinion(lull.session.journal(), id, { model: 'm', keep: true, sentence: 'Both keep what is slow.' });
  const card = async () => {
    await lull.call('refresh');
    const stored = await lull.call('fragment', { id });
    const fragment = stored && toJson(stored);
    return fragment && { ...fragment, quote: fragment.receipts[from === 'Bog.md' ? 'fromQuote' : 'toQuote'] };
  };
  const before = await card();
  expect(before.quote.text).toBe(PEAT);
  return {
    ...lull,
    id,
    write,
    card,
    before,
    edit: (change: (text: string) => string) =>
      write('Bog.md', change(readFileSync(join(notes, 'Bog.md'), 'utf8'))),
    holders: (words: string) =>
      Object.entries(contentsOf(lull.home.root)).flatMap(([file, bytes]) =>
        bytes.includes(words) ? file : [],
      ),
  };
}

test('reading unchanged notes again changes no card', async () => {
  const lull = startLull();
  await lull.dream(12);
  const before = lull.all();
  lull.session.journal().exec('UPDATE notes SET checked_version = NULL');
  await lull.call('refresh');
  expect(lull.all()).toEqual(before);
});

test('a passage that has only moved keeps its card as it was, with the new line', async () => {
  const { edit, card, before } = await promoted();
  edit((text) => text.replace(OTHER, `${OTHER}\n\nA new paragraph.`));
  expect(await card()).toMatchObject({
    quote: { ...before.quote, line: before.quote.line + 2 },
    opinion: before.opinion,
    receipts: { why: before.receipts.why },
  });
});

test.each([
  ['a changed word', PEAT.replace('three', 'four')],
  ['a removed sentence', PEAT.replace('Peat grows a millimetre a year. ', '')],
  ['a sentence in between', PEAT.replace('. ', '. Nobody waits for it. ')],
])('a card shows today’s wording after %s', async (_, today) => {
  const { edit, card } = await promoted();
  edit((text) => text.replace(PEAT, today));
  const { quote, ...rest } = await card();
  expect(quote.text).toBe(today);
  expect(quote.marks.map((mark) => today.slice(...mark))).toContain('sphagnum moss');
  expect(rest).toMatchObject({ verdict: 'promoted', remark: 'Slow, twice', opinion: null });
});

test('a shared word that has left the notes leaves the reason, the evidence and the search', async () => {
  const { write, edit, card, call, before, id } = await promoted();
  expect(before.receipts.why).toContain('sphagnum');
  edit((text) => text.replace('sphagnum', 'wet'));
  write('Kiln.md', KILN.replace('sphagnum', 'dry'));
  expect(JSON.stringify(await card())).not.toContain('sphagnum');
  expect(await call('search', { query: 'sphagnum' })).toEqual([]);
  expect(idsOf(await call('search', { query: 'wet moss' }))).toContain(id);
});

test.each([
  ['its passage is removed', ({ edit }) => edit((text) => text.replace(PEAT, ''))],
  ['its note is deleted', ({ notes }) => rmSync(join(notes, 'Bog.md'))],
  [
    'its passage is put under a link to an excluded note',
    ({ edit, write }) => {
      write('Private.md', 'lull:: false');
      edit((text) => text.replace(PEAT, `- [[Private]]\n  - ${PEAT}`));
    },
  ],
])('a card says so when %s, and is whole again when that is taken back', async (_, change) => {
  const lull = await promoted();
  const original = readFileSync(join(lull.notes, 'Bog.md'), 'utf8');
  change(lull);
  expect(await lull.card()).toMatchObject({
    quote: { text: '', gone: true },
    verdict: 'promoted',
    remark: 'Slow, twice',
  });
  for (const command of [['log', '--all'], ['export']]) {
    const { stdout } = await commandLine(lull.home.root).run(...command);
    expect(stdout).toContain('This passage is gone');
    expect(stdout).not.toContain('three centuries');
  }
  lull.write('Bog.md', original);
  expect(await lull.card()).toEqual(lull.before);
});

test('forgetting says what will go, and leaves a deleted note’s words in no file', async () => {
  const { home, notes, card, holders } = await promoted();
  const { run } = commandLine(home.root);
  writeFileSync(`${home.journalFile}.damaged-1`, PEAT);
  rmSync(join(notes, 'Bog.md'));
  expect(await run('forget')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/would delete \d+ old quote.*damaged journal/),
  });
  expect(holders('three centuries')).toContain('journal.sqlite.damaged-1');
  expect((await run('forget', '--yes')).stdout).toMatch(/^Deleting:\n {2}- \d+ old quote[^]*Done/);
  expect([...holders('three centuries'), ...holders('uillwort')]).toEqual([]);
  expect(await card()).toMatchObject({ quote: { gone: true }, verdict: 'promoted', remark: 'Slow, twice' });
});

test('an unavailable folder loses nothing, also to a forget', async () => {
  const { notes, card, before, call } = await promoted();
  const away = join(scratchFolder(), 'away');
  renameSync(notes, away);
  await call('forget');
  expect(await card()).toEqual(before);
  renameSync(away, notes);
  expect(await card()).toEqual(before);
});

test('forgetting takes the words of a folder that is no longer chosen, and keeps its verdicts', async () => {
  const { notes, card, call, holders } = await promoted();
  await call('removeFolder', { path: notes });
  expect((await call('forget')).folders).toEqual([notes]);
  expect([...holders('sphagnum'), ...holders('uillwort')]).toEqual([]);
  await call('changeSettings', { notes: [notes] });
  expect(await card()).toMatchObject({ verdict: 'promoted', remark: 'Slow, twice' });
});

test('a note that is no longer text is hidden, and a forget keeps its verdict for when it is mended', async () => {
  const { notes, card, call, holders, write } = await promoted();
  const original = readFileSync(join(notes, 'Bog.md'), 'utf8');
  appendFileSync(join(notes, 'Bog.md'), Buffer.from('\nCafé', 'latin1'));
  expect(await card()).toBeNull();
  await call('forget');
  expect(holders('three centuries')).toEqual([]);
  write('Bog.md', original);
  expect(await card()).toMatchObject({ verdict: 'promoted', remark: 'Slow, twice' });
});
