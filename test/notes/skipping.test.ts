import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { LULL_MARK } from '../../app/notes/files/not-memory.ts';
import { scanFolder } from '../../app/notes/files/scan.ts';
import { scratchFolder } from '../support/scratch.ts';
import { blank, DENDRON, folderWith, read } from './support.ts';

const onPosix = process.platform !== 'win32';

describe('what is not memory', () => {
  it.each([
    ['.draft.md', 'hidden'],
    ['._plan.md', 'hidden'],
    ['.trash/old.md', 'trash'],
    ['Trash/old.md', 'trash'],
    ['logseq/bak/pages/plan/1.md', 'backup'],
    ['logseq/version-files/base/plan.md', 'backup'],
    ['Backups/2025/plan.md', 'backup'],
    ['Extras/Templates/day.md', 'template'],
    ['90 templates/day.md', 'template'],
    ['DREAMS.md', 'dream log'],
    ['agent/memory/dreaming/light/2026-01-02.md', 'dream log'],
    ['plan.sync-conflict-20260102-030405-K7QX2AB.md', 'conflict'],
    ['plan (Conflicted copy phone 202601020304).md', 'conflict'],
    ['plan (Desk’s conflicted copy 2026-01-02).md', 'conflict'],
    ['plan (conflicted copy 2026-01-02 030405).md', 'conflict'],
    ['plan (# Edit conflict 2026-01-02 k7qx2ab #).md', 'conflict'],
    ['plan_conflict-20260102-030405.md', 'conflict'],
    ['plan (SFConflict me 2026-01-02-03-04-05).md', 'conflict'],
    ['plan_DESK_Jan-02-030405-2026_Conflict.md', 'conflict'],
  ])('leaves out %s', async (path, reason) => {
    const { paths, skipped } = await read(blank('notes/plan.md', path));
    expect(paths).toEqual(['notes/plan.md']);
    expect(skipped[path]).toContain(reason);
  });

  it.each([
    ['Border conflict 2023-10-07 1.md', 'Border.md'],
    ['plan (conflict 2026-01-02 03.04.05).md', 'plan.md'],
    ['plan (conflicted copy).md', 'plan.md'],
    ['plan (Case Conflict).md', 'Plan.md'],
    ['plan [conflicted].md', 'plan.md'],
    ['plan.conflict1.md', 'plan.md'],
    ['plan-DESKTOP-4F7K2QA.md', 'plan.md'],
    ['plan-Ann’s MacBook Air.md', 'plan.md'],
    ['plan_backup_2023.md', 'plan.md'],
    ['Work (Selective Sync Conflict)/plan.md', 'Work/2026/other.md'],
  ])('takes %s for a conflict copy only beside %s', async (path, namesake) => {
    expect((await read(blank(path, `elsewhere/${namesake}`))).paths).toContain(path);
    expect((await read(blank(path, namesake))).skipped).toEqual({
      [path]: 'ignored: a sync service’s conflict copy',
    });
  });

  it.each([
    'Dreams.md',
    'dreams/2026-01-02.md',
    'dreaming/lucid.md',
    'Templates.md',
    'Backups/How I back up.md',
    'Conflict.md',
    'Sudan-2023_conflict.md',
    'Teams (conflict resolution).md',
    'SOUL.md',
    'Lull/ideas.md',
  ])('reads %s', async (path) => {
    expect((await read(blank('plan.md', path))).paths).toContain(path);
  });

  it.each(['Plan 2.md', 'Plan (1).md', 'Plan-STUDY-PC.md'])(
    'tells by its text whether %s is a copy',
    async (path) => {
      const text = 'Cut the peat in May, stack it in June, and bring it home before the August rains begin.';
      expect((await read({ 'Plan.md': text, [path]: `${text} Soon.` })).skipped[path]).toContain('conflict');
      expect(
        (await read({ 'Plan.md': text, [path]: 'Buy coal instead, and leave the whole bog to the curlews.' }))
          .paths,
      ).toContain(path);
    },
  );

  it('names a hidden folder or a package folder once', async () => {
    const { skipped } = await read(blank('a.md', '.git/x/a.md', 'app/node_modules/p/README.md'));
    expect(skipped).toEqual({ '.git': 'ignored: hidden', 'app/node_modules': 'ignored: installed packages' });
  });

  it('knows Lull’s own output by its mark, but not a note that speaks of the mark', async () => {
    const { paths, skipped } = await read({
      'any/where.md': `# Monday\r\n\r\n${LULL_MARK}\r\n`,
      'outlined.md': `- ${LULL_MARK}`,
      'about.md': `Lull writes \`${LULL_MARK}\`.`,
    });
    expect(paths).toEqual(['about.md']);
    expect(skipped['any/where.md']).toBe('ignored: written by Lull');
  });

  it('goes by Obsidian’s settings', async () => {
    const { paths } = await read({
      '.obsidian/app.json': JSON.stringify({ userIgnoreFilters: ['Old/', '/draft-\\d/', '/(/'] }),
      '.obsidian/templates.json': '\ufeff{"folder":"Kit/Forms/"}',
      '.obsidian/daily-notes.json': '{"folder":"Days","template":"Kit/Day"}',
      '.obsidian/plugins/templater-obsidian/data.json': '{"templates_folder":"Scripts"}',
      ...blank(
        'Old/a.md',
        'Older/a.md',
        'x/draft-1.md',
        'Kit/Forms/a.md',
        'Kit/Day.md',
        'Kit/Days.md',
        'Days/a.md',
        'Scripts/a.md',
      ),
    });
    expect(paths).toEqual(['Days/a.md', 'Kit/Days.md', 'Older/a.md']);
  });

  it('goes by Logseq’s and Dendron’s', async () => {
    const config = { 'logseq/config.edn': '{;; :hidden ["/pages"]\n:hidden ["/old" "pages/b.md"]}' };
    expect((await read({ ...config, ...blank('old/a.md', 'pages/a.md', 'pages/b.md') })).paths).toEqual([
      'pages/a.md',
    ]);
    expect((await read({ ...DENDRON, ...blank('templates.day.md', 'a.md') })).paths).toEqual(['a.md']);
  });

  it('keeps to the last good template settings while they are damaged', async () => {
    const folder = folderWith({
      '.obsidian/templates.json': '{"folder":"Kit"}',
      ...blank('a.md', 'Kit/b.md'),
    });
    await folder.read();
    folder.write('.obsidian/templates.json', '{"fol');
    const { paths, skipped } = await folder.read();
    expect(paths).toEqual(['a.md']);
    expect(skipped['.obsidian/templates.json']).toContain('the last ones read still apply');
  });
});

describe('odd files', () => {
  it('skips a note over 5 MB, and reads one of just that size', async () => {
    const words = Buffer.alloc(5 * 2 ** 20, 'a');
    const { paths, skipped } = await read({ 'full.md': words, 'over.md': `${words}a` });
    expect([paths, skipped]).toEqual([['full.md'], { 'over.md': 'ignored: larger than 5 MB' }]);
  });

  it('refuses a folder with more notes than the limit, not counting what is ignored', async () => {
    const root = scratchFolder(blank('a.md', 'x/b.md', '.trash/c.md'));
    expect((await scanFolder(root, unwatched, 2)).files).toHaveLength(2);
    await expect(scanFolder(root, unwatched, 1)).rejects.toThrow(
      /more than 1 notes. Choose a smaller folder/,
    );
  });

  it('enters a folder that is named like a note', async () => {
    expect((await read(blank('x.md/a.md'))).paths).toEqual(['x.md/a.md']);
  });

  it.runIf(onPosix)('does not wait on a pipe', async () => {
    const folder = folderWith(blank('a.md'));
    execFileSync('mkfifo', [folder.at('pipe.md')]);
    expect((await folder.read()).skipped).toEqual({ 'pipe.md': 'ignored: not an ordinary file' });
  });

  it.runIf(onPosix)('follows links out of the folder, once, and none back into it', async () => {
    const outside = scratchFolder(blank('shelf/b.md', 'c.md'));
    const folder = folderWith(blank('sub/a.md'));
    const links = {
      out: join(outside, 'shelf'),
      twice: join(outside, 'shelf'),
      'c.md': join(outside, 'c.md'),
      again: 'sub',
      'copy.md': 'sub/a.md',
      'sub/up': '..',
      'self.md': 'self.md',
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, folder.at(path));
    symlinkSync(folder.root, join(outside, 'shelf/back'));
    expect((await folder.read()).paths).toEqual(['c.md', 'out/b.md', 'sub/a.md']);
    expect(Object.fromEntries((await scanFolder(folder.root, unwatched)).links)).toEqual({
      'c.md': links['c.md'],
      out: links.out,
    });
  });
});

describe('unavailable is not deleted', () => {
  const NOTES = { 'a.md': '[[b]]', 'sub/b.md': 'Bog cotton. '.repeat(200) };

  it('keeps the copy of a note that iCloud has replaced with a stub', async () => {
    const folder = folderWith(NOTES);
    const known = {
      id: 1,
      path: 'sub/b.md',
      state: 'present',
      fingerprint: (await folder.read()).fingerprint('sub/b.md'),
    } as const;
    folder.move('sub/b.md', 'sub/.b.md.icloud');
    const reading = await folder.read();
    expect(reading.links).toEqual(['a.md > sub/b.md']);
    expect(reading.passages('sub/b.md')).toHaveLength(1);
    expect(reading.skipped['sub/b.md']).toMatch(/^unavailable: in the cloud/);
    expect(reading.follow([known])).toMatchObject([{ state: 'unavailable' }]);
    expect((await folder.read({ inMemory: true })).follow([known])).toMatchObject([{ state: 'unavailable' }]);
  });

  it.runIf(process.platform === 'linux')('does not read a file that has a size and no blocks', async () => {
    const folder = folderWith(NOTES);
    await folder.read();
    for (const size of [0, 2400]) truncateSync(folder.at('sub/b.md'), size);
    const { passages, skipped } = await folder.read();
    expect(passages('sub/b.md')[0].text).toContain('Bog cotton.');
    expect(skipped['sub/b.md']).toMatch(/^unavailable: in the cloud/);
  });

  it.runIf(onPosix).each(['gone', 'empty'])('keeps the notes of a linked drive that is %s', async (state) => {
    const drive = folderWith(blank('notes/b.md'));
    const folder = folderWith({ 'a.md': '[[b]]' });
    symlinkSync(drive.at('notes'), folder.at('drive'));
    await folder.read();
    drive.remove(state === 'gone' ? 'notes' : 'notes/b.md');
    await folder.read();
    const { links, skipped } = await folder.read();
    expect(links).toEqual(['a.md > drive/b.md']);
    expect(skipped.drive).toMatch(/^unavailable/);
  });

  it.runIf(onPosix).each(['sub', 'sub/b.md'])(
    'keeps the notes in %s while permission is denied',
    async (path) => {
      const folder = folderWith(NOTES);
      await folder.read();
      const index = readdirSync(folder.indexFolder).map((name) => join(folder.indexFolder, name));
      for (const place of [folder.root, folder.indexFolder, ...index]) chmodSync(place, 0o777);
      chmodSync(folder.at(path), 0);
      // Nothing is denied to root.
      const user = process.geteuid?.() ?? 0;
      process.seteuid?.(user || 65534);
      try {
        const { links, skipped } = await folder.read();
        expect([links, skipped]).toEqual([['a.md > sub/b.md'], { [path]: 'unavailable: permission denied' }]);
      } finally {
        process.seteuid?.(user);
        chmodSync(folder.at(path), 0o700);
      }
    },
  );

  it('takes an emptied subfolder for deleted notes, and an emptied folder for a missing drive', async () => {
    const folder = folderWith(NOTES);
    const known = {
      id: 1,
      path: 'a.md',
      state: 'present',
      fingerprint: (await folder.read()).fingerprint('a.md'),
    } as const;
    folder.remove('sub/b.md');
    expect((await folder.read()).paths).toEqual(['a.md']);
    folder.remove('a.md');
    await expect(folder.read()).rejects.toThrow(/held notes before/);
    expect((await folder.read({ inMemory: true })).follow([known])).toMatchObject([{ state: 'unavailable' }]);
  });

  it('says that a folder is missing', async () => {
    const folder = folderWith({});
    expect((await folder.read()).paths).toEqual([]);
    folder.remove('');
    await expect(folder.read()).rejects.toThrow(/Cannot find/);
  });
});
