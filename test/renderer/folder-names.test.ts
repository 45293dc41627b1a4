import { expect, test } from 'vitest';
import { folderNames } from '../../renderer/kit/folder-names.ts';

test('a folder goes by its name, by as much of its path as tells it apart, or by its project', () => {
  const names = {
    '/home/ann/Garden': 'Garden',
    '/home/ann/work/notes': 'work/notes',
    'C:\\Users\\ann\\home\\notes': 'home/notes',
    '/home/ann/.claude/projects/-home-ann-code-kiln/memory': 'code-kiln',
    'C:\\Users\\ann\\.claude\\projects\\C--Users-ann-loom\\memory': 'loom',
  };
  expect(Object.fromEntries(folderNames(Object.keys(names)))).toEqual(names);
});
