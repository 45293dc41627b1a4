import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sentenceModelFor } from '../../app/actions/model/sentence-model.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { CAN_READ } from '../../app/model/sentences/readable.ts';
import { corpusOf } from '../floor/corpus.ts';
import { commandLine } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { pretendDownloaded } from './support/real-models.ts';

const ENGLISH = 'Bread rises best when it is left alone.';
const CHINESE = '面团不去动它，反而发得最好。';

test.each([
  ENGLISH,
  'Rotate staging certificates quarterly',
  'ES cluster, CI runners, LA office',
  'The café in São Paulo was closed on Monday.',
  'The angle θ grows with each turn of the wheel.',
])('the English model reads: %s', (text) => expect(CAN_READ.english(text)).toBe(true));

test.each([
  CHINESE,
  '用 Docker Compose 部署 Postgres 数据库',
  'Тесто лучше поднимается, если его не трогать.',
  'El pan sube mejor cuando nadie lo toca.',
  'Der Teig geht am besten auf, wenn man ihn in Ruhe lässt.',
  'La pâte lève mieux quand on la laisse tranquille.',
  'Bột nở tốt nhất khi để yên.',
])('only the multilingual model reads: %s', (text) => {
  expect([CAN_READ.english(text), CAN_READ.multilingual(text)]).toEqual([false, true]);
});

test('neither reads a script that it was not taught', () => {
  expect(Object.values(CAN_READ).map((canRead) => canRead('மாவு நன்றாக புளிக்கிறது'))).toEqual([false, false]);
});

test('a folder gets the installed model that suits it', () => {
  const home = homeAt(scratchFolder());
  const mostlyEnglish = corpusOf({ a: `${ENGLISH}\n`.repeat(9), b: CHINESE });
  const mixed = corpusOf({ a: ENGLISH, b: CHINESE });
  const chosen = () =>
    [mostlyEnglish, mixed].map((corpus) => sentenceModelFor({ home }, corpus)?.id.split('-')[0]);
  expect(chosen()).toEqual([undefined, undefined]);
  pretendDownloaded(home.root, 'english');
  expect(chosen()).toEqual(['all', 'all']);
  pretendDownloaded(home.root, 'multilingual');
  expect(chosen()).toEqual(['all', 'paraphrase']);
});

test('the command offers the model that the notes lack, as they change', async () => {
  const notes = scratchFolder({ 'a.md': ENGLISH });
  const lull = commandLine(scratchFolder({ 'settings.json': JSON.stringify({ notes: [notes] }) }));
  expect((await lull.run('doctor')).stdout).toMatch(/Sentence model: none\n.*download --small" \(24 MB\)/);
  pretendDownloaded(lull.home, 'english');
  expect((await lull.json('model')).sentenceModels).toMatchObject({
    installed: [{ kind: 'english' }],
    offer: null,
  });

  mkdirSync(join(notes, '面包'));
  writeFileSync(join(notes, '面包', 'b.md'), CHINESE);
  expect((await lull.json('doctor')).sentenceModels.offer).toMatchObject({
    kind: 'multilingual',
    folders: [notes],
  });
  expect((await lull.run('model')).stdout).toContain('download --multilingual');
  pretendDownloaded(lull.home, 'multilingual');
  expect((await lull.json('model')).sentenceModels.offer).toBeNull();
});
