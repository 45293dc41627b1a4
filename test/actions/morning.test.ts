import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { countUnread, nextMorning } from '../../app/actions/review/morning.ts';
import { DAY_MS } from '../../app/contract/dates.ts';
import { toJson } from '../../app/contract/fragment-json.ts';
import { saveIdea } from '../../app/journal/cards/ideas.ts';
import { saveOpinion } from '../../app/journal/sleep/opinions.ts';
import { idsOf, startLull } from '../support/lull.ts';
import { backdate, contentsOf } from '../support/scratch.ts';

async function dreamt(episodes = 6, settings = {}) {
  const lull = startLull({ settings });
  await lull.dream(episodes);
  return lull;
}

test('counting and looking a date up assemble nothing', async () => {
  const lull = await dreamt();
  expect(countUnread(lull.session.context())).toBe(5);
  expect(await lull.call('morning', { date: lull.today() })).toMatchObject({
    fragments: [],
    quiet: 'not-opened',
  });
  expect(await lull.call('calendar')).toEqual([]);
});

test('shown cards stay put, later episodes fill free places, and an answer frees none', async () => {
  const lull = await dreamt(1);
  const first = idsOf((await lull.morning()).fragments);
  await lull.call('promote', { id: first[0] });
  await lull.dream(5);
  const second = idsOf((await lull.morning()).fragments);
  expect(second.slice(0, first.length)).toEqual(first);
  expect(second).toHaveLength(5);
  expect(countUnread(lull.session.context())).toBe(4);
  expect(await lull.call('calendar')).toEqual([{ date: lull.today(), shown: 5, promoted: 1 }]);
});

test('asking for more adds cards, and no note appears twice', async () => {
  const lull = await dreamt(8);
  expect((await lull.morning()).hasMore).toBe(true);
  const notes = (await lull.morning(true)).fragments.flatMap(({ from, to }) => [from, to]);
  expect(notes.length).toBeGreaterThan(10);
  expect(new Set(notes).size).toBe(notes.length);
});

test('after a week away there is one morning', async () => {
  const lull = startLull();
  for (let day = 0; day < 7; day++) {
    await lull.dream();
    lull.passDays(1);
  }
  expect(countUnread(lull.session.context())).toBe(5);
  expect((await lull.morning()).fragments).toHaveLength(5);
});

test('"later" returns a card tomorrow, first, and no other card returns', async () => {
  const lull = await dreamt();
  const shown = idsOf((await lull.morning()).fragments);
  await lull.call('later', { id: shown[2] });
  expect((await lull.morning()).laterIds).toEqual([shown[2]]);
  expect(countUnread(lull.session.context())).toBe(4);
  lull.passDays(1);
  const next = await lull.morning();
  expect(next.fragments[0].id).toBe(shown[2]);
  expect(next.laterIds).toEqual([]);
  expect(idsOf(next.fragments).filter((id) => shown.includes(id))).toEqual([shown[2]]);
});

test.each([
  { answers: true, returns: 1 },
  { answers: false, returns: 0 },
])(
  'an unanswered card returns $returns times if the user answers others: $answers',
  async ({ answers, returns }) => {
    const lull = await dreamt(1);
    const [judged, unanswered] = idsOf((await lull.morning()).fragments);
    if (answers) await lull.call('dismiss', { id: judged });
    const later = [];
    for (let week = 0; week < 3; week++) {
      lull.passDays(8);
      later.push(...idsOf((await lull.morning()).fragments));
    }
    expect(later.filter((id) => id === unanswered)).toHaveLength(returns);
    expect(later).not.toContain(judged);
  },
);

test('a pair retires when the user links it or deletes a note, and its place is filled', async () => {
  const lull = await dreamt();
  const [linked, orphaned] = (await lull.morning()).fragments;
  appendFileSync(join(lull.notes, linked.to), `\nSee [[${basename(linked.from, '.md')}]].\n`);
  rmSync(join(lull.notes, orphaned.from));
  const ids = idsOf((await lull.morning()).fragments);
  expect(ids).toHaveLength(5);
  expect(ids).not.toContain(linked.id);
  expect(ids).not.toContain(orphaned.id);
  const retirementOf = ({ id }) => lull.all().find((fragment) => fragment.id === id).retired;
  expect([linked, orphaned].map(retirementOf)).toEqual(['linked', 'gone']);
});

test("a waiting pair's receipts come from today's notes", async () => {
  const lull = await dreamt();
  const [{ id, from, receipts }] = nextMorning(lull.session.context()).map(toJson);
  const file = join(lull.notes, from);
  const lines = readFileSync(file, 'utf8').split('\n');
  writeFileSync(file, lines.toSpliced(receipts.fromQuote.line - 1, 0, '', '', '').join('\n'));
  const card = (await lull.morning()).fragments.find((fragment) => fragment.id === id);
  expect(card.receipts.fromQuote.line).toBe(receipts.fromQuote.line + 3);
});

test.each([true, false])(
  'a culled pair leaves the morning only if the model may cull: %s',
  async (modelMayCull) => {
    const lull = await dreamt(6, { modelMayCull });
    const [{ id }] = nextMorning(lull.session.context());
    saveOpinion(lull.session.journal(), id, { model: 'm', keep: false, sentence: 'They only share a word.' });
    const { fragments, culled } = await lull.morning();
    expect(idsOf(fragments).includes(id)).toBe(!modelMayCull);
    expect(idsOf(culled)).toEqual(modelMayCull ? [id] : []);
  },
);

test('the best two offered ideas follow the resonances', async () => {
  const lull = await dreamt();
  const sources = [
    { role: 'source', noteId: lull.all()[0].fromNote.id, quote: lull.all()[0].receipts.fromQuote },
  ];
  const idea = {
    kind: 'glimpse',
    folderId: 1,
    createdMs: 1,
    text: 'What if',
    model: 'm',
    provenance: 'p',
    confidence: 0.15,
    marker: null,
    sources,
  };
  const save = (score, offered) => saveIdea(lull.session.journal(), { ...idea, score, offered });
  const [, good, best] = [save(0.2, true), save(0.5, true), save(0.7, true), save(0.9, false)];
  expect(idsOf((await lull.morning()).fragments).slice(5)).toEqual([best, good]);
});

test('a card does not tell again what an earlier morning told, while another can take its place', async () => {
  const lull = await dreamt(8, { morningSize: 2 });
  const [told] = (await lull.morning()).fragments;
  lull.passDays(1);
  const [next] = nextMorning(lull.session.context());
  lull.session
    .journal()
    .prepare("UPDATE citations SET quote = ? WHERE fragment_id = ? AND role = 'from'")
    .run(JSON.stringify(told.receipts.fromQuote), next.id);
  const { fragments } = await lull.morning();
  expect(fragments).toHaveLength(2);
  expect(idsOf(fragments)).not.toContain(next.id);
});

test('a morning scores again what it shows and the pairs of an edited note, and an idle dream all the rest', async () => {
  const lull = startLull({ settings: { morningSize: 1 } });
  lull.passDays(-1);
  const idleDream = (seed: number) => lull.call('dream', { trigger: 'idle', seed });
  for (const path of Object.keys(contentsOf(lull.notes)))
    backdate(join(lull.notes, path), Date.now() - 3 * DAY_MS);
  for (const seed of [1, 2, 3, 4]) await idleDream(seed);
  const scoredAgainst = lull.session
    .journal()
    .prepare('SELECT folder_version FROM resonances WHERE fragment_id = ?')
    .pluck();
  const pairs = lull.all().toSorted((a, b) => a.score - b.score);
  const before = scoredAgainst.get(pairs[0].id);
  const stale = () => lull.all().filter(({ id, retired }) => !retired && scoredAgainst.get(id) === before);

  lull.passDays(1);
  appendFileSync(join(lull.notes, pairs[0].from), '\nMore.\n');
  const { fragments } = await lull.morning();
  expect(fragments).toHaveLength(1);
  expect(stale()).not.toEqual([]);
  for (const { id } of [fragments[0], pairs[0]]) expect(idsOf(stale())).not.toContain(id);
  await idleDream(5);
  expect(stale()).toEqual([]);
});
