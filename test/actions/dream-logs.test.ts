import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { inert } from '../../app/actions/output/markdown.ts';
import { openNotices } from '../../app/journal/upkeep/status.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf, sampleNotes, scratchFolder } from '../support/scratch.ts';

const logIn = (folder, lull) => readFileSync(join(folder, `${lull.today()}.md`), 'utf8');
const notices = (lull) => openNotices(lull.session.journal()).map(({ message }) => message);

test('a heading for each episode, then the cold start, each pair with score and path, and a closing line', async () => {
  const lull = startLull();
  const pairs = await lull.dream(2);
  const log = logIn(lull.home.dreamsFolder, lull);
  expect(log.match(/^##.*/gm)).toEqual(['## 12:00 — idle dream', '## 12:00 — idle dream']);
  expect(log.match(/^(Started cold|Raw)/gm)).toEqual(['Started cold', 'Raw', 'Started cold', 'Raw']);
  for (const { fromNote, toNote, score, pathNotes } of pairs) {
    const path = pathNotes.map(({ title }) => title).join(' → ');
    expect(log).toContain(`- **${fromNote.title} ↔ ${toNote.title}** (${score.toFixed(3)})\n  path: ${path}`);
  }
});

test('any text renders as the same words, with no markup, link or tag', () => {
  const markdown = markdownIt({ html: true, linkify: true });
  const pieces = fc.constantFrom(
    ...'[]()#*_`<>!\\&;|~= \na1é'.split(''),
    '[[x]]',
    '#tag',
    'https://a.org',
    'www.a.org',
    '<b>',
    '&amp;',
  );
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => {
      const [inline] = markdown.parseInline(inert(text), {});
      expect(inline.children.filter(({ type }) => type !== 'text')).toEqual([]);
      expect(inline.children.map(({ content }) => content).join('')).toBe(text.replace(/\s+/g, ' ').trim());
      expect(inert(text)).not.toMatch(/\[\[|\(\(|::|(?<!\\)#/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a copy in the vault includes past days and is never read as a note', async () => {
  const lull = startLull();
  await lull.dream();
  lull.passDays(1);
  const copies = join(lull.notes, 'Night');
  await lull.call('changeSettings', { dreamLogFolder: copies });
  await lull.dream();
  expect(contentsOf(copies)).toEqual(contentsOf(lull.home.dreamsFolder));
  expect(await lull.call('skipped', { folder: lull.notes })).toHaveLength(2);
});

test("a file that is not Lull's is never replaced", async () => {
  const lull = startLull();
  const copies = scratchFolder({ [`${lull.today()}.md`]: 'My daily note.\n' });
  await lull.call('changeSettings', { dreamLogFolder: copies });
  await lull.dream(2);
  expect(logIn(copies, lull)).toBe('My daily note.\n');
  expect(notices(lull)).toEqual([expect.stringContaining(`left ${lull.today()}.md`)]);
});

test('a copy that the user has edited is never replaced', async () => {
  const copies = scratchFolder();
  const lull = startLull({ settings: { dreamLogFolder: copies } });
  await lull.dream(2);
  appendFileSync(join(copies, `${lull.today()}.md`), 'I like the second one.\n');
  const edited = logIn(copies, lull);
  await lull.dream();
  expect(logIn(copies, lull)).toBe(edited);
  expect(edited.match(/^## /gm)).toHaveLength(2);
});

test("an agent's memory is refused, in the window and in the settings file", async () => {
  const memory = scratchFolder({
    'MEMORY.md': '- [Tone](tone.md): be brief\n',
    'tone.md': '---\ntype: feedback\n---\nBe brief.',
  });
  const before = contentsOf(memory);
  await expect(startLull().call('changeSettings', { dreamLogFolder: memory })).rejects.toThrow(
    "agent's memory",
  );
  const lull = startLull({ notes: sampleNotes(), settings: { dreamLogFolder: join(memory, 'dreams') } });
  await lull.dream();
  expect(contentsOf(memory)).toEqual(before);
  expect(notices(lull)).toEqual([expect.stringContaining("agent's memory")]);
});

test('a copy on an unplugged drive waits for it', async () => {
  const drive = join(scratchFolder(), 'drive');
  const lull = startLull({ settings: { dreamLogFolder: join(drive, 'dreams') } });
  await lull.dream();
  expect(existsSync(drive)).toBe(false);
  mkdirSync(drive);
  await lull.call('refresh');
  expect(logIn(join(drive, 'dreams'), lull)).toBe(logIn(lull.home.dreamsFolder, lull));
});

test('a dismissed notice stays away while its fault lasts, and returns when the fault does', async () => {
  const drive = join(scratchFolder(), 'drive');
  const lull = startLull({ settings: { dreamLogFolder: join(drive, 'Dreams') } });
  await lull.dream();
  await lull.call('dismissNotice', { id: openNotices(lull.session.journal())[0].id });
  await lull.dream();
  expect(notices(lull)).toEqual([]);
  mkdirSync(drive);
  await lull.call('refresh');
  rmSync(drive, { recursive: true });
  await lull.dream();
  expect(notices(lull)).toEqual([expect.stringContaining('was not copied')]);
  mkdirSync(drive);
  await lull.call('refresh');
  expect(notices(lull)).toEqual([]);
});
