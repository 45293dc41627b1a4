import { symlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { noteAddress } from '../../app/notes/dialects/note-address.ts';
import { findFolders, isAgentMemory } from '../../app/notes/find-folders.ts';
import { blank, folderWith, LOGSEQ, OBSIDIAN, type Files } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

function homeWith(files: Files) {
  const home = folderWith(files);
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home.root);
  for (const name of [
    'APPDATA',
    'XDG_CONFIG_HOME',
    'CLAUDE_CONFIG_DIR',
    'OPENCLAW_STATE_DIR',
    'OPENCLAW_WORKSPACE_DIR',
    'BASIC_MEMORY_HOME',
  ]) {
    vi.stubEnv(name, undefined);
  }
  return home;
}

describe('a note’s address', () => {
  it('is its own app’s, or else its file', () => {
    const { root, at } = folderWith({ ...LOGSEQ, 'pages/a___b.md': '', 'Q&A #1.md': 'title:: Q&A?' });
    const [url] = noteAddress(root, 'Q&A #1.md', 'obsidian').urls;
    expect(url).toMatch(/^obsidian:\/\/open\?path=[^ &#/]+$/);
    expect(new URL(url).searchParams.get('path')).toBe(at('Q&A #1.md'));
    expect(noteAddress(root, 'pages/a___b.md', 'logseq').urls).toEqual([
      `logseq-og://graph/${basename(root)}?page=a%2Fb`,
      `logseq://graph/${basename(root)}?page=a%2Fb`,
    ]);
    expect(noteAddress(root, 'Q&A #1.md', 'logseq').urls[0]).toMatch(/\?page=Q%26A%3F$/);
    expect(noteAddress(root, 'Q&A #1.md', 'foam')).toEqual({ file: at('Q&A #1.md'), urls: [] });
  });

  it('goes by the path that Obsidian has for the innermost vault', () => {
    const { at, write } = homeWith(blank('Cloud/Vault/Part/a.md', 'Cloud/Vault 2/b.md'));
    symlinkSync(at('Cloud/Vault'), at('Linked'), 'junction');
    const vaults = {
      outer: { path: at('Cloud') },
      gone: { path: at('Gone') },
      inner: { path: at('Linked') },
    };
    write('.config/obsidian/obsidian.json', JSON.stringify({ vaults }));
    const pathFor = (folder: string, note: string) =>
      new URL(noteAddress(at(folder), note, 'obsidian').urls[0]).searchParams.get('path');
    expect(pathFor('Cloud/Vault/Part', 'a.md')).toBe(at('Linked/Part/a.md'));
    expect(pathFor('Cloud/Vault 2', 'b.md')).toBe(at('Cloud/Vault 2/b.md'));
  });

  it('is given only for a note inside the folder', () => {
    const { at } = folderWith(blank('out.md', 'in/run.sh', 'in/folder.md/a.md'));
    if (process.platform !== 'win32') symlinkSync('run.sh', at('in/run.md'));
    for (const path of ['../out.md', at('out.md'), 'run.sh', 'run.md', 'folder.md', 'missing.md']) {
      expect(() => noteAddress(at('in'), path, 'markdown')).toThrow(/not a note|not found/);
    }
  });
});

describe('the usual places', () => {
  it('give the vaults and memories that are there', () => {
    const home = homeWith({
      ...blank(
        'Vault/a.md',
        '.claude/projects/-srv-shop/memory/MEMORY.md',
        '.claude/projects/-srv-bare/memory/x.txt',
      ),
      ...blank('moved/a.md', '.openclaw/workspace/SOUL.md', 'claw/SOUL.md', 'research/a.md'),
      '.claude/settings.json': '{"autoMemoryDirectory":"~/moved"}',
      '.openclaw/openclaw.json': '{ agents: { defaults: { workspace: "~/claw", }, }, } // mine',
      '.basic-memory/config.json': '{"projects":{"lab":{"path":"~/research"}}}',
      'Library/Application Support/obsidian/obsidian.json': '{broken',
    });
    const vaults = {
      a: { path: home.at('Vault') },
      b: { path: home.at('Deleted') },
      c: { path: home.at('Vault') },
    };
    home.write('.config/obsidian/obsidian.json', JSON.stringify({ vaults }));
    expect(findFolders()).toEqual([
      { kind: 'obsidian', name: 'Vault', path: home.at('Vault') },
      { kind: 'claude-memory', name: 'moved', path: home.at('moved') },
      { kind: 'claude-projects', name: 'All Claude Code projects', path: home.at('.claude/projects') },
      { kind: 'openclaw', name: 'claw', path: home.at('claw') },
      { kind: 'openclaw', name: 'workspace', path: home.at('.openclaw/workspace') },
      { kind: 'basic-memory', name: 'lab', path: home.at('research') },
    ]);
  });

  it('give the workspaces of OpenClaw’s profiles, and the one that its variable names', () => {
    const { at } = homeWith({
      ...blank('.openclaw-work/workspace/a.md', 'named/a.md', 'moved/a.md'),
      '.openclaw-lab/openclaw.json': '{ agents: { defaults: { workspace: "~/named" } } }',
    });
    vi.stubEnv('OPENCLAW_WORKSPACE_DIR', at('moved'));
    const places = ['moved', 'named', '.openclaw-work/workspace'].map((path) => at(path));
    expect(findFolders().map(({ path }) => path)).toEqual(places);
    expect(places.filter(isAgentMemory)).toEqual(places);
  });

  it('give nothing in an empty home', () => {
    homeWith({});
    expect(findFolders()).toEqual([]);
  });
});

it('knows agent memory wherever it lies, with its subfolders', () => {
  homeWith({});
  const { at } = folderWith({
    ...OBSIDIAN,
    ...blank('a.md', 'claw/SOUL.md', 'claw/AGENTS.md', 'copied/MEMORY.md', 'memory/palace.md'),
    'copied/user_role.md': '---\ntype: user\n---',
  });
  const folders = ['claw', 'claw/not/yet', 'copied', 'copied/dreams', '', 'memory'];
  expect(folders.filter((folder) => isAgentMemory(at(folder)))).toEqual(folders.slice(0, 4));
  expect(isAgentMemory(homeWith({}).at('.claude/projects/new/memory'))).toBe(true);
});
