import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withFolder } from '../../app/actions/read/folders.ts';
import { countUnread } from '../../app/actions/review/morning.ts';
import { addLine, makeFile, replaceStatement } from '../../app/actions/tidy/changes.ts';
import { unwatched } from '../../app/contract/work.ts';
import { encode } from '../../app/notes/files/note-file.ts';
import { memory, troubledProjects, TWIN_MEMORIES } from '../support/agent-memory.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf, sampleNotes, scratchFolder } from '../support/scratch.ts';

function remembering(files: Record<string, string | Uint8Array>) {
  const lull = startLull({ notes: scratchFolder(files), settings: { excludeTags: ['private'] } });
  const at = (path: string) => join(lull.notes, path);
  const items = async (type: string) =>
    (await lull.call('tidy', { limit: 100 })).find((list) => list.type === type).items;
  return {
    ...lull,
    at,
    items,
    original: contentsOf(lull.notes),
    text: (path: string) => readFileSync(at(path), 'utf8'),
    apply: async (type: string, more = {}) =>
      lull.call('applyItems', { ids: (await items(type)).map(({ id }) => id), ...more }),
  };
}

const SAVED = {
  plain: (text: string) => text,
  'CRLF, a BOM and no final newline': (text: string) => `\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`,
  'UTF-16': (text: string) => encode(`\ufeff${text}`, 'utf-16le'),
};
const savedAs = (save, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));

describe('twin memories', () => {
  test('keeping one archives the other, and the index and the links follow', async () => {
    const lull = remembering(TWIN_MEMORIES);
    await lull.apply('twin', { choice: 'keep-1' });
    expect(existsSync(lull.at('tagging.md'))).toBe(false);
    expect(lull.text('.archive/tagging.md.txt')).toBe(TWIN_MEMORIES['tagging.md']);
    expect(lull.text('MEMORY.md')).toBe(TWIN_MEMORIES['MEMORY.md'].replace(/- \[Tagging.*\n/, ''));
    expect(lull.text('deploys.md')).toContain('[how we tag](release.md), [[release]] and `release.md`.');
    expect(await lull.items('twin')).toEqual([]);
    await lull.call('undo', {});
    expect(contentsOf(lull.notes)).toEqual(lull.original);
    expect(existsSync(lull.at('.archive'))).toBe(false);
  });

  test('a successor that the index left out takes the entry’s place', async () => {
    const index = TWIN_MEMORIES['MEMORY.md'].replace(/- \[Releases.*\n/, '');
    const lull = remembering({ ...TWIN_MEMORIES, 'MEMORY.md': index });
    await lull.apply('twin', { choice: 'keep-1' });
    expect(lull.text('MEMORY.md')).toBe(
      index.replace(/- \[Tagging.*/, '- [Releases](release.md) — When to tag'),
    );
  });

  test.each(Object.entries(SAVED))('a merge writes the user’s text, and is undone: %s', async (_, save) => {
    const lull = remembering({
      ...savedAs(save, TWIN_MEMORIES),
      'MEMORY.md': TWIN_MEMORIES['MEMORY.md'],
      'a.md': memory('A', 'B', 'C.'),
    });
    const [{ choices }] = await lull.items('twin');
    expect(choices[0].text.match(/Tag a release|Sign it/g)).toEqual(['Tag a release', 'Sign it']);
    await lull.apply('twin', { choice: 'merge', text: choices[0].text.replace('Tag a release', 'Tag it') });
    const passages = await withFolder(lull.session.context(), lull.notes, unwatched, ({ corpus }) =>
      corpus.graph.notes.flatMap((_, note) => corpus.passagesOf(note).map(({ text }) => text)),
    );
    expect(passages.join().match(/Tag it|Tag a release|Sign it/g)).toEqual(['Tag it', 'Sign it']);
    await lull.call('undo', {});
    expect(contentsOf(lull.notes)).toEqual(lull.original);
  });

  test('nothing is written if the agent has added to either since the preview', async () => {
    const lull = remembering(TWIN_MEMORIES);
    const [{ id }] = await lull.items('twin');
    appendFileSync(lull.at('tagging.md'), 'Push it.\n');
    const before = contentsOf(lull.notes);
    await expect(lull.call('applyItems', { ids: [id], choice: 'keep-1' })).rejects.toThrow(
      'Nothing was changed',
    );
    expect(contentsOf(lull.notes)).toEqual(before);
  });

  test.each(['deploys.md', 'MEMORY.md', 'tagging.md'])(
    'an agent that saves %s halfway keeps its version, and the rest is taken back',
    async (path) => {
      const lull = remembering(TWIN_MEMORIES);
      const saved = `${TWIN_MEMORIES[path]}Just learnt.\n`;
      const journal = lull.session.journal();
      let rewrites = 0;
      // Lull keeps a copy of each file just before it rewrites it.
      journal.function('rewriting', () => void (++rewrites === 2 && writeFileSync(lull.at(path), saved)));
      journal.exec(
        'CREATE TEMP TRIGGER agent AFTER UPDATE OF copy ON changes WHEN NEW.copy NOT NULL BEGIN SELECT rewriting(); END',
      );
      await expect(lull.apply('twin', { choice: 'keep-1' })).rejects.toThrow(path);
      expect(lull.text(path)).toBe(saved);
      expect({ ...contentsOf(lull.notes), [path]: lull.original[path] }).toEqual(lull.original);
    },
  );

  test('undo keeps what the agent has added to the index since', async () => {
    const lull = remembering(TWIN_MEMORIES);
    await lull.apply('twin', { choice: 'keep-1' });
    const grown = (text: string) => `${text.replace('\n\n', '\n\n- First\n')}- Last\n`;
    writeFileSync(lull.at('MEMORY.md'), grown(lull.text('MEMORY.md')));
    await lull.call('undo', {});
    expect(lull.text('MEMORY.md')).toBe(grown(TWIN_MEMORIES['MEMORY.md']));
    expect(lull.text('tagging.md')).toBe(TWIN_MEMORIES['tagging.md']);
  });

  test('undo takes back none of it while the agent has a new file of the same name', async () => {
    const lull = remembering(TWIN_MEMORIES);
    await lull.apply('twin', { choice: 'keep-1' });
    writeFileSync(lull.at('tagging.md'), 'Price tags are yellow.\n');
    const before = contentsOf(lull.notes);
    expect((await lull.call('undo', {})).message).toMatch(/tagging\.md has been edited/);
    expect(contentsOf(lull.notes)).toEqual(before);
  });

  test('no choice shows or stores a secret, and one of the two can still be kept', async () => {
    const secret = 'password: Xk29vLq7pTz4';
    const lull = remembering({
      ...TWIN_MEMORIES,
      'tagging.md': `${TWIN_MEMORIES['tagging.md']}${secret}\n`,
      'deploys.md': `See [[tagging]], ${secret}\n`,
    });
    const items = await lull.items('twin');
    expect(items[0].choices.map(({ name }) => name)).toEqual(['keep-1', 'keep-2']);
    expect(JSON.stringify(items)).not.toContain('Xk29');
  });

  test('a text is refused where it is empty, or the choice has none', async () => {
    const lull = remembering(TWIN_MEMORIES);
    await expect(lull.apply('twin', { choice: 'merge', text: ' ' })).rejects.toThrow('The text must be');
    await expect(lull.apply('twin', { choice: 'keep-1', text: 'A' })).rejects.toThrow('has no text');
  });
});

describe('an index', () => {
  const TOPICS = {
    'tone.md': memory('Tone', 'Short answers', 'No preamble.'),
    'feedback_tests.md': memory('Real tests', 'No mocks, since PR #12', 'A mock hid a broken migration.'),
  };

  test.each([
    ['- [Tone](tone.md) — brief', '- [Real tests](feedback_tests.md) — No mocks, since PR #12'],
    ['* [tone.md](./tone.md): brief', '* [feedback_tests.md](feedback_tests.md): No mocks, since PR #12'],
    ['- **[Tone](tone.md)** - brief', '- **[Real tests](feedback_tests.md)** - No mocks, since PR #12'],
    ['- [[tone]] — brief', '- [[feedback_tests]] — No mocks, since PR #12'],
    ['- `tone.md` — brief', '- `feedback_tests.md` — No mocks, since PR #12'],
    [
      '| File | Use |\n|-|-|\n| [Voice](tone.md) | brief |',
      '| [Real tests](feedback_tests.md) | No mocks, since PR #12 |',
    ],
    [
      '- [Voice](tone.md) — brief,\n  and kind\n  - always',
      '- [Real tests](feedback_tests.md) — No mocks, since PR #12',
    ],
  ])('gains a line in its own style: %j', async (entry, added) => {
    const lull = remembering({ ...TOPICS, 'MEMORY.md': `# Memory\n\n${entry}\n\nThat is all.\n` });
    await lull.apply('unindexed');
    expect(lull.text('MEMORY.md')).toBe(`# Memory\n\n${entry}\n${added}\n\nThat is all.\n`);
    expect(await lull.items('unindexed')).toEqual([]);
  });

  test('gains it under the heading for its type', async () => {
    const index = '## Feedback\n- [Voice](tone.md) — brief\n\n## Projects\n- [Plan](plan.md) — May\n';
    const lull = remembering({ ...TOPICS, 'plan.md': 'Ship in May.', 'MEMORY.md': index });
    await lull.apply('unindexed');
    expect(lull.text('MEMORY.md')).toMatch(/brief\n- \[Real tests.*\n\n## Projects/);
  });

  test('leaves nothing out that it names loosely, through a second index, or that is put away or excluded', async () => {
    const lull = remembering({
      ...TOPICS,
      'MEMORY.md': 'See `tone`, the `plan-*` files, [the rest](MEMORY-more.md) and notes/.\n',
      'MEMORY-more.md': '- [Tests](feedback_tests.md)\n',
      'plan-may.md': 'Ship.',
      'notes/call.md': 'Rang.',
      'archive/old.md': 'Past.',
      'README.md': 'About.',
      'diary.md': 'Mine. #private',
      'lost.md': 'Forgotten.',
    });
    expect((await lull.items('unindexed')).map(({ paths }) => paths)).toEqual([['lost.md']]);
  });

  test.each(Object.entries(SAVED))('is mended all at once, and restored: %s', async (_, save) => {
    const index = (...lines: string[]) => Buffer.from(save(`${lines.join('\n')}\n`)).toString('latin1');
    const kept = '- [Guide](docs/guide.md), [rules](CLAUDE.md), `notes.md` and [[later]] lie elsewhere';
    const lull = remembering({
      ...TOPICS,
      'people/ana.md': 'Reviews.',
      'new.md': memory('New', 'Fresh', 'Just learnt.'),
      'MEMORY.md': Buffer.from(
        index(
          '- [Gone](gone.md) — lost,',
          '  for good',
          kept,
          '- [Reviewer](ana.md) — who',
          '- [Mocks](tests.md) — none',
          'See [the plan](plan.md).',
          '- [Voice](tone.md) — brief',
        ),
        'latin1',
      ),
    });
    const items = [...(await lull.items('dead-entry')), ...(await lull.items('unindexed'))];
    expect(items).toHaveLength(5);
    await lull.call('applyItems', { ids: items.map(({ id }) => id) });
    expect(contentsOf(lull.notes)['MEMORY.md']).toBe(
      index(
        kept,
        '- [Reviewer](people/ana.md) — who',
        '- [Mocks](feedback_tests.md) — none',
        'See the plan.',
        '- [Voice](tone.md) — brief',
        '- [New](new.md) — Fresh',
      ),
    );
    await lull.call('undo', {});
    expect(contentsOf(lull.notes)).toEqual(lull.original);
  });

  test('shows and moves no line about an excluded note', async () => {
    const lull = remembering({
      ...TOPICS,
      'diary.md': 'Mine. #private',
      'MEMORY.md': `${'- To do\n'.repeat(200)}- [Gone](gone.md) — about the illness in [[diary]]\n`,
    });
    expect(await lull.items('long-index')).toMatchObject([{ evidence: [], choices: [] }]);
    expect(await lull.items('dead-entry')).toEqual([]);
  });

  test('past 200 lines, lists what falls off and moves it to a second index', async () => {
    const facts = Array.from({ length: 200 }, (_, at) => `- Fact ${at}\n`).join('');
    const lull = remembering({
      ...TOPICS,
      'MEMORY.md': `${facts}- [Voice](tone.md)\n- [Mocks](feedback_tests.md)\n`,
    });
    expect(await lull.items('long-index')).toMatchObject([{ evidence: [{ line: 201 }, { line: 202 }] }]);
    await lull.apply('long-index');
    expect(lull.text('MEMORY.md').replace(/.*MEMORY-more.*\n/, lull.text('MEMORY-more.md'))).toBe(
      lull.original['MEMORY.md'],
    );
    expect([await lull.items('long-index'), await lull.items('unindexed')]).toEqual([[], []]);
    await lull.call('undo', {});
    expect(contentsOf(lull.notes)).toEqual(lull.original);
  });

  test('past 25 KB, has its longest entries shortened, and their words kept', async () => {
    const entry = `- [Voice](tone.md) — ${'be `very brief` and kind, '.repeat(40)}always`;
    const lull = remembering({ ...TOPICS, 'MEMORY.md': `${entry}\n`.repeat(25) });
    await lull.apply('long-index', { choice: 'shorten' });
    expect(lull.text('MEMORY.md')).toMatch(/^- \[Voice\]\(tone.md\) — (?:[^`\n]|`[^`\n]*`){50,130}…$/m);
    expect(lull.text('.archive/MEMORY.md.replaced.txt')).toContain(entry);
    expect(await lull.items('long-index')).toEqual([]);
    await lull.call('undo', {});
    expect(contentsOf(lull.notes)).toEqual(lull.original);
  });

  test('of OpenClaw loses its middle, need not list the logs, and may name one that is gone', async () => {
    const facts = Array.from({ length: 500 }, (_, at) => `- Fact ${at} ${'x'.repeat(40)}\n`).join('');
    const lull = remembering({
      'MEMORY.md': `- [Trip](memory/trip.md)\n${facts}`,
      'memory/2026-03-01.md': 'Met.',
      'memory/bees.md': 'Bees.',
    });
    expect([(await lull.items('dead-entry')).length, await lull.items('unindexed')]).toEqual([1, []]);
    await lull.apply('long-index');
    expect(lull.text('MEMORY.md')).toMatch(/Fact 0 [^]*memory\/MEMORY-more.md[^]*Fact 499/);
    expect(await lull.items('long-index')).toEqual([]);
  });
});

describe('the morning', () => {
  async function afterDream() {
    const projects = troubledProjects();
    const lull = startLull({ settings: { notes: [...projects.folders, sampleNotes()] } });
    await lull.dream(4);
    return { ...projects, lull };
  }

  test('gives two of its five places to repairs, once, unless they are put off', async () => {
    const { lull } = await afterDream();
    const { repairIds, fragments } = await lull.morning();
    expect((await lull.call('repairs', { ids: repairIds })).map(({ type }) => type)).toEqual([
      'conflict',
      'repeated',
    ]);
    expect([fragments.length, countUnread(lull.session.context())]).toEqual([3, 5]);
    expect(JSON.stringify(lull.session.journal().prepare('SELECT * FROM repairs').all())).not.toMatch(
      /pnpm|commit/,
    );

    await lull.call('putOffItem', { id: repairIds[1], isLater: true });
    expect((await lull.morning()).repairIds).toEqual([repairIds[0]]);
    lull.passDays(1);
    expect((await lull.morning()).repairIds).toEqual([repairIds[1]]);
  });

  test('drops a repair that was mended by hand or applied, and has it back after undo', async () => {
    const { lull, shop, claude } = await afterDream();
    writeFileSync(join(shop, 'npm.md'), memory('Installing', 'How', 'The registry is slow at noon.'));
    const original = contentsOf(claude);
    const { repairIds: ids } = await lull.morning();
    expect((await lull.call('repairs', { ids })).map(({ type }) => type)).toEqual(['repeated']);
    await lull.call('applyItems', { ids, choice: 'global-archive', text: '- No co-author lines.' });
    expect(contentsOf(claude)['CLAUDE.md']).toBe('- No co-author lines.\n');
    expect(existsSync(join(shop, 'commits.md'))).toBe(false);
    expect((await lull.morning()).repairIds).toEqual([]);
    await lull.call('undo', {});
    expect(contentsOf(claude)).toEqual(original);
    expect((await lull.morning()).repairIds).toEqual(ids);
  });

  test('drops a lesson that the user has put in their instructions, though no memory has changed', async () => {
    const { lull, claude } = await afterDream();
    writeFileSync(join(claude, 'CLAUDE.md'), '- Never add a co-author line to commit messages.\n');
    expect((await lull.morning()).repairIds).toHaveLength(1);
  });

  test('has no place for a conflict between ordinary notes', async () => {
    const lull = remembering({
      'Setup.md': 'Always use pnpm to install packages, never npm.',
      'Onboarding.md': 'Do not use pnpm to install packages.',
    });
    await lull.dream();
    expect([(await lull.items('conflict')).length, (await lull.morning()).repairIds]).toEqual([1, []]);
  });
});

describe('the changes that a finder can ask for', () => {
  const drafting = (body: string, draft) => {
    const lull = remembering({ ...TWIN_MEMORIES, 'rules.md': memory('Rules', 'Use npm.', body) });
    return withFolder(lull.session.context(), lull.notes, unwatched, draft);
  };

  test.each([
    ['- Use **npm**.\n- Be brief.', 'Use npm.', null, '- Use **npm**.\n'],
    ['- Use **npm**.\n- Be brief.', 'Use npm.', 'Use pnpm.', 'Use **npm**.'],
    [
      'Be brief. Use [`npm`](https://example.org/x)\nalways. Test it.',
      'Use npm always.',
      'No.',
      'Use [`npm`](https://example.org/x)\nalways.',
    ],
    ['**Be brief. Use npm.** Test it.', 'Use npm.', 'No.', undefined],
  ])('a statement is cut out of %j', async (body, text, by, removed) => {
    const changes = await drafting(body, (folder) =>
      replaceStatement({ folder, path: 'rules.md', line: 7, text }, by),
    );
    expect(changes?.find(({ path }) => path === 'rules.md').removed).toBe(removed);
  });

  test('a line can go to a file that does not exist, outside the folder, but no note is made over another', async () => {
    const outside = scratchFolder({});
    await drafting('Be brief.', (folder) => {
      expect(addLine(folder, join(outside, '.claude/CLAUDE.md'), '- Be brief.')).toMatchObject([
        { action: 'create', outsideRoot: outside, path: '.claude/CLAUDE.md', inserted: '- Be brief.\n' },
      ]);
      expect(makeFile({ folder, path: 'rules.md' }, 'Other.')).toBeNull();
    });
  });
});
