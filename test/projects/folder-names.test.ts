import { expect, test } from 'vitest';
import { folderNames } from '../../app/contract/folder-names.ts';

test('a folder goes by its name, by as much of its path as tells it apart, or by its project', () => {
  const names = {
    '/home/ann/Garden': 'Garden',
    '/home/ann/work/notes': 'work/notes',
    'C:\\Users\\ann\\home\\notes': 'home/notes',
    '/home/ann/.claude/projects/-home-ann-code-kiln/memory': 'code-kiln',
    '/Users/j.doe/.claude/projects/-Users-j-doe-shop/memory': 'shop',
    '/Users/j.doe/.claude/projects/-Users-j-doe/memory': 'home',
    '/srv/ledger/.claude/memory': 'ledger',
    '/home/ann/projects/thesis/memory': 'memory',
    'C:\\Users\\ann\\.claude\\projects\\C--Users-ann-loom\\memory': 'loom',
  };
  expect(Object.fromEntries(folderNames(Object.keys(names)))).toEqual(names);
});
