import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf } from '../support/scratch.ts';

test('the app and several commands make the journal and dream at once, storing no pair twice', async () => {
  const lull = startLull();
  const cli = commandLine(lull.home.root);
  const commands = Array.from({ length: 4 }, () => cli.json('dream', '--seed', 1));
  const [inApp, ...inCommands] = await Promise.all([lull.dream(4), ...commands]);
  const reported = [...inApp, ...inCommands.flatMap(({ resonances }) => resonances)];
  const stored = lull.all().map(({ from, to }) => [from, to].sort().join());
  expect(stored).toHaveLength(reported.length);
  expect(new Set(stored).size).toBe(stored.length);
  expect(
    Object.values(contentsOf(lull.home.dreamsFolder))
      .join('')
      .match(/^- \*\*/gm),
  ).toHaveLength(stored.length);
});

test('verdicts and links from both sides at once are all kept, on one undo stack', async () => {
  const lull = startLull();
  const cli = commandLine(lull.home.root);
  const before = contentsOf(lull.notes);
  await lull.dream(4);
  const ids = (await lull.morning()).fragments.map(({ id }) => id);
  await Promise.all([
    cli.json('link', ids[0], '--yes'),
    cli.json('link', ids[1], '--yes'),
    cli.json('dismiss', ids[2]),
    lull.call('promote', { id: ids[3] }).then(() => lull.dream(3)),
  ]);
  const { fragments } = await lull.morning();
  expect(fragments.map(({ verdict }) => verdict)).toEqual([
    'promoted',
    'promoted',
    'dismissed',
    'promoted',
    null,
  ]);
  for (let step = 0; step < 6; step++) await lull.call('undo', {});
  expect(lull.all().filter(({ verdict }) => verdict)).toEqual([]);
  expect(contentsOf(lull.notes)).toEqual(before);
});
