import { existsSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openFloor } from '../../app/actions/dream/kept-floor.ts';
import { seededRandom } from '../../app/contract/random.ts';
import { unwatched } from '../../app/contract/work.ts';
import { runEpisode } from '../../app/floor/episode.ts';
import { joinCorpora } from '../../app/floor/index/join.ts';
import { INDEX_VERSION, updateFloorIndex } from '../../app/floor/index/update.ts';
import { digest } from '../../app/notes/files/note-file.ts';
import { folderWith, OBSIDIAN } from '../notes/support.ts';
import { contentsOf, sampleNotes } from '../support/scratch.ts';
import { corpusOf, memoryOf } from './corpus.ts';

// Few words and names, so that phrases, copies and mentions keep crossing between one note and several.
const NAMES = ['Kiln', 'Salt glaze', 'Time', 'Quay', 'Tide table', '2025-03-01'];
const word = fc.constantFrom(
  ...'kiln kilns salt glaze time tide table quay firing cooling ash the of and 42 helps helpful'.split(' '),
  ...['[[Kiln]]', '[[Tide table]]', '[[Raku]]', '[[May 2024]]', '#clay', 'https://example.org/a', 'ash,'],
);
const line = fc.oneof(
  { weight: 4, arbitrary: fc.array(word, { minLength: 1, maxLength: 7 }).map((words) => words.join(' ')) },
  fc.constantFrom(
    '# Firing',
    'Slow cooling keeps the glaze whole.',
    'Der Ofen ist noch nicht kalt und die Tür zu.',
  ),
);
const textOf = (lines) => fc.array(lines, { maxLength: 4 }).map((each) => each.join('\n\n'));

test('an updated index equals a rebuilt one', () => {
  const change = fc.tuple(fc.constantFrom(...NAMES), fc.option(textOf(line), { freq: 4 }));
  const step = fc.record({
    changes: fc.array(change, { maxLength: 3 }),
    aliases: fc.subarray(NAMES, { maxLength: 5 }),
  });
  fc.assert(
    fc.property(fc.array(step, { minLength: 2, maxLength: 10, size: 'max' }), (steps) => {
      const texts = { Plain: 'It is the one that is there, and it is in English as they all are.' };
      let index;
      for (const { changes, aliases } of steps) {
        for (const [name, text] of changes) {
          if (text === null) delete texts[name];
          else texts[name] = text;
        }
        const traits = Object.fromEntries(aliases.map((name) => [name, { names: [name, 'Ash'] }]));
        const corpus = corpusOf(texts, traits);
        index = updateFloorIndex(corpus, index);
        expect(index).toEqual(updateFloorIndex(corpus));
      }
    }),
    { seed: 20, numRuns: 60 },
  );
});

test('it does so through the files, whatever happens to names, links and exclusions', async () => {
  const path = fc.constantFrom('Kiln.md', 'a/Kiln.md', 'Quay.md', 'Tide table.md', 'Raku.md', 'b/Time.md');
  const special = fc.constantFrom(
    '#private',
    'See [[Oven]] and [[Quay#Firing]].',
    'As in [this](a/Kiln.md).',
    'By an old path, [[old/Raku]].',
    'Bear writes [[Quay/Firing]].',
  );
  const text = fc
    .tuple(fc.constantFrom('', '', '---\naliases: [Oven]\n---\n'), textOf(fc.oneof(line, line, special)))
    .map((parts) => parts.join(''));
  const arrow = JSON.stringify({
    nodes: ['Kiln', 'Quay'].map((id) => ({ id, type: 'file', file: `${id}.md` })),
    edges: [{ id: 'arrow', fromNode: 'Kiln', toNode: 'Quay' }],
  });
  const change = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(path, fc.option(text, { freq: 5 })) },
    fc.tuple(fc.constant('Raku.org'), fc.option(fc.constant('* Raku'), { freq: 2 })),
    fc.tuple(fc.constant('Map.canvas'), fc.option(fc.constant(arrow), { freq: 2 })),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 12, maxLength: 12 }), async (changes) => {
      const folder = folderWith({
        ...OBSIDIAN,
        'Plain.md': 'Salt glaze, [[Raku]] and the [[Oven]] of [[Kiln]].',
      });
      let index;
      for (const [file, content] of changes) {
        if (content !== null) folder.write(file, content);
        else if (existsSync(folder.at(file))) folder.remove(file);
        const kept = await folder.read({ tags: ['private'] });
        const fresh = await folder.read({ tags: ['private'], inMemory: true });
        expect(kept.links).toEqual(fresh.links);
        index = updateFloorIndex(kept.corpus, index);
        expect(index).toEqual(updateFloorIndex(fresh.corpus));
      }
    }),
    { seed: 20, numRuns: 15 },
  );
});

test('joined folders may be listed in another order', () => {
  const parts = ['Kiln', 'Quay'].map((name) => ({
    prefix: `${name}:`,
    corpus: corpusOf({ [name]: 'Salt glaze, [[Ash]] and [[Tide]].', Ash: `${name} ash`, Tide: 'Salt glaze' }),
    embeddings: null,
  }));
  const reversed = joinCorpora(parts.toReversed());
  expect(updateFloorIndex(reversed, updateFloorIndex(joinCorpora(parts)))).toEqual(
    updateFloorIndex(reversed),
  );
});

async function sample() {
  const folder = folderWith(contentsOfSample());
  const dream = async (options?) => {
    const { corpus, cacheFiles } = await folder.read(options);
    const read = new Set();
    const passagesOf = (note) => (read.add(corpus.graph.notes[note].path), corpus.passagesOf(note));
    const floor = openFloor({ ...corpus, passagesOf }, cacheFiles.floor, null, unwatched);
    const readToOpen = [...read];
    return { file: cacheFiles.floor, readToOpen, found: runEpisode(floor, memoryOf(), seededRandom(1)) };
  };
  return { folder, dream };
}

function contentsOfSample() {
  const files = Object.entries(contentsOf(sampleNotes()));
  return Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes, 'latin1')]));
}

test('a kept floor reads no note again, and dreams the same', async () => {
  const { dream } = await sample();
  const first = await dream();
  expect(first.found).toHaveLength(3);
  expect(await dream()).toEqual({ ...first, readToOpen: [] });
});

test.each([
  ['cut short', (file) => truncateSync(file, statSync(file).size >> 1)],
  ['emptied', (file) => truncateSync(file, 0)],
  ['changed in one byte', (file) => writeFileSync(file, readFileSync(file).fill(77, 5000, 5001))],
])('one that is %s is built again', async (_, damage) => {
  const { dream } = await sample();
  const first = await dream();
  damage(first.file);
  expect(await dream()).toEqual(first);
});

test('it holds no word, and goes as soon as one of its notes is excluded or the index is compacted', async () => {
  const { folder, dream } = await sample();
  const { file } = await dream();
  expect(readFileSync(file, 'latin1')).not.toMatch(/alarm|pager|wikipedia/i);
  folder.write('Diary/Today.md', 'Never read.');
  await folder.read({ globs: ['Diary'] });
  expect(existsSync(file)).toBe(true);
  await folder.read({ globs: ['Diary', 'The pager'] });
  expect(existsSync(file)).toBe(false);

  await dream();
  (await folder.read()).compactIndex();
  expect(existsSync(file)).toBe(false);
});

test('INDEX_VERSION is raised whenever notes come to be indexed differently', () => {
  const { corpus, features, termCounts, mentions } = updateFloorIndex(
    corpusOf({
      Kiln: '# Firing\nSlow cooling keeps the salt glaze whole, as at the Quay. #clay [[Raku]]',
      Quay: 'The kilns don’t help: a salt glaze needs 1,200° and `--slow` cooling. https://example.org/a',
    }),
  );
  const rows = { ...corpus, notes: null, languageSample: null, features, termCounts, mentions };
  expect([INDEX_VERSION, digest(JSON.stringify(rows))]).toMatchInlineSnapshot(`
    [
      3,
      "cbhAIYqBJ1HL0gRCziySHV",
    ]
  `);
});
