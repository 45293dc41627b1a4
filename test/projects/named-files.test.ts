import { expect, test } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { readFolder } from '../../app/notes/read-folder.ts';
import { claudeProjects, memoryFile } from './support.ts';

async function read(sentence: string, globs: string[] = []) {
  const { memoryOf } = claudeProjects({
    kiln: { 'a.md': memoryFile('A', sentence), 'plan.md': 'The plan.\n', 'feedback_tone.md': 'Be brief.\n' },
  });
  const exclude = { globs, tags: [], never: [] };
  const reading = await readFolder({ root: memoryOf('kiln'), indexFolder: null, exclude }, unwatched);
  const { notes, links } = reading.corpus.graph;
  const linked = links.flatMap(({ from, to }) => (notes[from].path === 'a.md' ? notes[to].path : []));
  const isWithheld = reading.passagesAt('a.md').at(-1).isWithheld;
  reading.close();
  return { linked, isWithheld };
}

test.each([
  ['See memory/plan.md.', 'plan.md'],
  ['See `memory/plan.md` first.', 'plan.md'],
  ['As in feedback_tone.md, be brief.', 'feedback_tone.md'],
  ['As in **`feedback_tone.md`**, be brief.', 'feedback_tone.md'],
  ['It is at `plan.md:12`.', 'plan.md'],
  ['Run `cat memory/plan.md` first.', 'plan.md'],
  ['Read ~/.claude/projects/-home-ann-kiln/memory/plan.md first.', 'plan.md'],
  ['Read `.claude/memory/plan.md` first.', 'plan.md'],
  ['Read `~/.claude/projects/<project>/memory/plan.md` first.', 'plan.md'],
  ['자세한 내용은 feedback_tone.md를 참조.', 'feedback_tone.md'],
])('“%s” links to %s, and is withheld once that is excluded', async (sentence, path) => {
  expect(await read(sentence)).toEqual({ linked: [path], isWithheld: false });
  expect(await read(sentence, [path])).toEqual({ linked: [], isWithheld: true });
});

test.each([
  'The repository has docs/plan.md too.',
  'See `src/memory/cache/plan.md`.',
  'Read ~/.claude/projects/-home-ann-loom/memory/plan.md first.',
  'See https://example.org/memory/plan.md for that.',
  'There is a test-plan.md and a plan.md.bak.',
  'All of `feedback_*.md` apply.',
  '```\ncat plan.md\n```\n\nThat was code.',
])('“%s” is no link', async (sentence) => {
  expect((await read(sentence)).linked).toEqual([]);
});
