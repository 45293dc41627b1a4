import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lacks } from '../support/needs.ts';
import { onWindows } from './support/windows.ts';

const pathsIn = ({ notes }) => notes.map(({ path }) => path);
const NOTES = {
  'Café.md': 'See [[Plan]] and [the taxes](Work/Tax%20Year/Return.md).\r\n',
  'Work/Plan.md': 'Back to [the café](..\\Café.md).\r\n',
  'Work/Tax Year/Return.md': 'Figures.\r\n',
};

describe.skipIf(lacks('wine'))('reading on Windows', () => {
  it('gives paths with slashes, and follows links', async () => {
    const { json, there } = onWindows(NOTES);
    const graph = await json('graph');
    expect(JSON.stringify(graph.folders)).toContain(JSON.stringify(there('My Notes')));
    expect(pathsIn(graph)).toEqual(Object.keys(NOTES));
    expect(graph.links.map(({ from, to }) => `${from} > ${to}`).sort()).toEqual([
      'Café.md > Work/Plan.md',
      'Café.md > Work/Tax Year/Return.md',
      'Work/Plan.md > Café.md',
    ]);
  });

  it('knows a folder for the same, however its path is spelt', async () => {
    const { json, there, configure } = onWindows(NOTES);
    const typed = there('My Notes');
    configure({
      notes: [typed, typed.toUpperCase(), `${typed.toLowerCase()}\\`, typed.replaceAll('\\', '/')],
    });
    expect((await json('graph')).folders).toHaveLength(1);
    expect((await json('graph', '--notes', 'my notes', '--notes', typed)).folders).toHaveLength(1);
  });

  it.each([
    ['a path with backslashes', () => 'Work\\Tax Year'],
    ['a pattern with backslashes', () => 'work\\*\\RETURN.md'],
    ['a full path', (there) => there('My Notes/Work/Tax Year')],
    ['a full path in other letters', (there) => `${there('My Notes/Work/Tax Year').toLowerCase()}\\`],
    [
      'a full path with slashes and a pattern',
      (there) => `${there('My Notes/Work/Tax Year').replaceAll('\\', '/')}/**`,
    ],
    ['a path in quotes, as Explorer copies it', (there) => `"${there('My Notes/Work/Tax Year')}"`],
    ['a long-form path', (there) => `\\\\?\\${there('My Notes/Work/Tax Year')}`],
  ])('excludes by %s', async (_, spell) => {
    const { json, there, configure } = onWindows(NOTES);
    configure({ exclude: [spell(there)] });
    expect(pathsIn(await json('graph'))).toEqual(['Café.md', 'Work/Plan.md']);
  });

  it('takes "never" for a path as it is typed, and keeps it when only the letter case changes', async () => {
    const { json, there, here } = onWindows(NOTES);
    expect(await json('never', 'work\\tax year')).toMatchObject({ path: 'Work/Tax Year', scope: 'folder' });
    expect(await json('never', there('MY NOTES/café.md'))).toMatchObject({ path: 'Café.md' });
    renameSync(here('My Notes/Work/Tax Year'), here('My Notes/Work/TAX YEAR'));
    renameSync(here('My Notes/Café.md'), here('My Notes/café.md'));
    expect(pathsIn(await json('graph'))).toEqual(['Work/Plan.md']);
    await json('never', '--remove', 'Work\\Tax Year');
    expect(pathsIn(await json('graph'))).toHaveLength(2);
  });

  it('reads and excludes past 260 characters', async () => {
    const deep = Array(6).fill('A folder with a name that goes on and on and on').join('/');
    const { json, there, configure } = onWindows({ ...NOTES, [`${deep}/Far.md`]: '[[Plan]]' });
    expect((await json('graph')).links).toContainEqual({ from: `${deep}/Far.md`, to: 'Work/Plan.md' });
    configure({ exclude: [there(`My Notes/${deep}`)] });
    expect(pathsIn(await json('graph'))).toEqual(Object.keys(NOTES));
  });

  it('names a drive that is not there', async () => {
    const { code, stderr } = await onWindows(NOTES).run('dream', '--notes', 'Q:\\Notes');
    expect(stderr).toMatch(/Q:\\Notes.*drive/);
    expect(code).toBe(1);
  });
});
