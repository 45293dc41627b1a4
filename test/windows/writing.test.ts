import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lacks } from '../support/needs.ts';
import { contentsOf } from '../support/scratch.ts';
import { holding, onWindows } from './support/windows.ts';

async function withPair() {
  const windows = onWindows();
  const [pair] = (await windows.json('dream', '--seed', 1)).resonances;
  return { ...windows, pair, note: `My Notes/${pair.from}` };
}

describe.skipIf(lacks('wine'))('writing on Windows', () => {
  it('links in a note with Windows line ends, and undoes after a later edit', async () => {
    const { json, here, pair, note } = await withPair();
    const original = readFileSync(here(note), 'utf8').replaceAll('\n', '\r\n');
    writeFileSync(here(note), original);
    const { text } = await json(
      'link',
      pair.id,
      '--in',
      pair.from.replaceAll('/', '\\').toUpperCase(),
      '--yes',
    );
    expect(readFileSync(here(note), 'utf8')).toBe(`${original}\r\n${text}\r\n`);
    appendFileSync(here(note), 'Later.\r\n');
    await json('undo');
    expect(readFileSync(here(note), 'utf8').replace(/\s+/g, ' ')).toBe(
      `${original}Later.\r\n`.replace(/\s+/g, ' '),
    );
  });

  it('keeps the history of a note that another program holds, and says why it cannot write there', async () => {
    const { json, run, program, here, there, pair, note } = await withPair();
    appendFileSync(here(note), '\nAn edit that Lull has not read.\n');
    const before = contentsOf(here('My Notes'));
    const editor = await program(holding(there(note)));
    expect((await json('graph')).skipped).toContainEqual({
      path: pair.from,
      kind: 'unavailable',
      reason: 'in use by another program',
    });
    expect((await json('log', '--all')).fragments[0]).toMatchObject({
      id: pair.id,
      retired: null,
      receipts: pair.receipts,
    });
    const refused = await run('link', pair.id, '--in', pair.from, '--yes');
    expect(refused.stderr).toContain('in use by another program');
    expect(refused.code).toBe(1);
    expect(contentsOf(here('My Notes'))).toEqual(before);

    await editor.kill();
    await json('link', pair.id, '--in', pair.from, '--yes');
    const again = await program(holding(there(note)));
    expect((await run('undo')).stderr).toContain('in use by another program');
    await again.kill();
    expect((await json('undo')).message).toContain('Took the line out');
    expect(contentsOf(here('My Notes'))).toEqual(before);
  });

  it('waits for a scanner that holds one of its own files for a moment', async () => {
    const { json, program, here, there } = await withPair();
    await json('never', 'Dog');
    const list = JSON.stringify(there('Lull Data/never.json'));
    // SQLite opens a file so that it can be read but not replaced. It lets go once Lull has begun to replace it.
    await program(`const held = new Database(${list});
      fs.watch(path.dirname(${list}), (_, name) => /^never.json./.test(name) && setTimeout(() => held.close(), 300))`);
    await json('never', 'Choir');
    expect(JSON.parse(readFileSync(here('Lull Data/never.json'), 'utf8'))).toHaveLength(2);
  });
});
