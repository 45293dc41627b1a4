import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { foreseeAnswers } from '../../app/actions/answer/writing.ts';
import { withFolders } from '../../app/actions/read/folders.ts';
import { countUnread } from '../../app/actions/review/morning.ts';
import { DAY_MS } from '../../app/contract/dates.ts';
import { unwatched } from '../../app/contract/work.ts';
import { findNewPassages } from '../../app/floor/answer/new-passages.ts';
import { lastEpisodeMs } from '../../app/journal/cards/episodes.ts';
import { idsOf } from '../support/lull.ts';
import { contentsOf } from '../support/scratch.ts';
import { answersIn, ON_GLUE, ON_NOTHING, ON_SEEDLINGS, startWriter } from './support.ts';

test('a daily note’s paragraph is answered without a dream, with the age of the passage that it meets', async () => {
  const lull = await startWriter();
  lull.write('Journal/2026-05-04.md', `${ON_NOTHING}\n\n${ON_GLUE}`);
  // The passage is as old as it was, whatever else is added to its note.
  lull.write('Shed/Hide glue.md', 'Buy more.');
  const [answer, ...rest] = await lull.nextMorning();

  expect(rest).toEqual([]);
  expect(answer).toMatchObject({
    kind: 'resonance',
    foundBy: 'writing',
    from: 'Journal/2026-05-04.md',
    to: 'Shed/Hide glue.md',
    receipts: { fromQuote: { text: ON_GLUE }, toQuote: { text: expect.stringContaining('A little steam') } },
  });
  expect(Math.round((answer.times.fromMs - answer.times.toMs) / DAY_MS)).toBe(249);
  // It is no dream: it starts no cooldown, and is in no dream-log.
  expect(lastEpisodeMs(lull.session.journal())).toBeNull();
  expect(Object.values(contentsOf(lull.home.dreamsFolder)).join()).not.toContain('Hide glue');
});

test('two answers open a morning of five, and what is written after that waits for the next', async () => {
  const lull = await startWriter();
  lull.write('Violin.md', ON_GLUE);
  lull.write('Seedlings.md', ON_SEEDLINGS);
  lull.write(
    'Retries.md',
    'Wrapped another flaky test in a retry, though the shared clock is the root of the suite’s trouble.',
  );
  await lull.dream(4);
  const first = await lull.nextMorning();
  expect(first.map(({ foundBy }) => foundBy === 'writing')).toEqual([true, true, false, false, false]);

  lull.write(
    'Cold.md',
    'Could not work my zip ten minutes after the swim, and kept getting colder on dry land.',
  );
  await lull.dream();
  expect((await lull.morning(true)).fragments.slice(0, 2)).toEqual(first.slice(0, 2));
  expect(answersIn((await lull.morning()).fragments)).toHaveLength(2);
  expect(answersIn(await lull.nextMorning())).toMatchObject([{ from: 'Cold.md', to: 'Sea/Afterdrop.md' }]);
  expect(answersIn(await lull.nextMorning())).toEqual([]);
});

test('the tray is told of the answers that a morning without pairs will have', async () => {
  const lull = await startWriter();
  lull.write('Violin.md', ON_GLUE);
  expect(countUnread(lull.session.context())).toBe(0);
  await withFolders(lull.session.context(), unwatched, (folders) =>
    foreseeAnswers(lull.session.context(), folders, unwatched),
  );
  expect(countUnread(lull.session.context())).toBe(1);
  expect((await lull.morning()).fragments).toMatchObject([{ foundBy: 'writing' }]);
  expect(countUnread(lull.session.context())).toBe(1);
});

test('an answer that is put off returns as it was, though the folder has changed', async () => {
  const lull = await startWriter();
  lull.write('Violin.md', ON_GLUE);
  const [answer] = await lull.nextMorning();
  await lull.call('later', { id: answer.id });
  lull.write('Errands.md', ON_NOTHING);
  await lull.dream(2);
  expect((await lull.nextMorning())[0]).toEqual(answer);
  expect(idsOf(await lull.nextMorning())).not.toContain(answer.id);
});

test('a pair that the floor holds unseen becomes the answer, and one that was dismissed never does', async () => {
  const lull = await startWriter();
  lull.write('Violin.md', ON_GLUE);
  const asked = { note: 'Violin.md' };
  const unseen = await lull.call('answerCard', { asked, folder: lull.notes, to: 'Shed/Hide glue.md' });
  expect(await lull.nextMorning()).toMatchObject([{ id: unseen.id, from: 'Violin.md' }]);

  await lull.call('dismiss', { id: unseen.id });
  lull.write(
    'Violin.md',
    'The glue has to be kept warm and smells like a wet dog, but violin makers use nothing else.',
  );
  expect((await lull.nextMorning()).map(({ to }) => to)).not.toContain('Shed/Hide glue.md');
});

type Writer = Awaited<ReturnType<typeof startWriter>>;

test.for<[string, (lull: Writer) => void]>([
  ['a paragraph that nothing meets', ({ write }) => write('Errands.md', ON_NOTHING)],
  ['one that links to its answer already', ({ write }) => write('Violin.md', `${ON_GLUE} [[Hide glue]]`)],
  ['an excluded note', ({ write }) => write('Violin.md', `${ON_GLUE}\n\n#private`)],
  [
    'a file that is copied in with its old time',
    ({ write }) => write('Violin.md', ON_GLUE, Date.now() - 400 * DAY_MS),
  ],
  ['a pasted book', ({ write }) => write('Book.md', `${ON_GLUE}\n\n${`${ON_NOTHING}\n\n`.repeat(400)}`)],
  [
    'a checkout',
    ({ write }) => {
      const atMs = Date.now() - 1000;
      for (let file = 0; file < 12; file++) write(`Pulled/${file}.md`, `Line ${file}.`, atMs + file);
      write('Pulled/Violin.md', ON_GLUE, atMs);
    },
  ],
  [
    'a sync that saves every file again, with other line endings',
    ({ notes }) => {
      for (const path of ['Shed/Hide glue.md', 'Work/Rollbacks.md'])
        writeFileSync(join(notes, path), readFileSync(join(notes, path), 'utf8').replaceAll('\n', '\r\n'));
    },
  ],
])('%s gets no answer', async ([, change]) => {
  const lull = await startWriter({ excludeTags: ['private'] });
  change(lull);
  expect(await lull.nextMorning()).toEqual([]);
});

test('of two passages that answer alike, the one in the long untouched note is shown', async () => {
  const lull = await startWriter();
  const [one, other] = ['Aardvark', 'Zebra'];
  lull.write(
    `${one}.md`,
    'A theremin antenna drifts in pitch whenever the humidity changes indoors.',
    Date.now() - 3 * DAY_MS,
  );
  lull.write(
    `${other}.md`,
    'Humidity bends the pitch of any theremin antenna, especially beside radiators.',
    Date.now() - 300 * DAY_MS,
  );
  await lull.nextMorning();
  lull.write(
    'Gig.md',
    'Rain outside, humidity up, and my theremin antenna lost its pitch halfway through the encore.',
  );
  expect(await lull.nextMorning()).toMatchObject([{ from: 'Gig.md', to: `${other}.md` }]);
});

test.for(['beside', 'note'] as const)('what Lull writes as %s is not taken for new writing', async (way) => {
  const lull = await startWriter();
  const asked = { note: 'Shed/Hide glue.md' };
  const { id } = await lull.call('answerCard', { asked, folder: lull.notes, to: 'Work/Rollbacks.md' });
  const [plan] = await lull.call('previewWrite', { id, way });
  await lull.call('write', { id, plan, way });
  await withFolders(lull.session.context(), unwatched, ([{ corpus }]) => {
    const written = findNewPassages(corpus, Date.now() - DAY_MS).map(({ passage }) => passage.text);
    expect(written.join('\n')).not.toMatch(/steam|repair|Smells/);
  });
});

test('a note that was saved while the clock ran a year ahead does not silence later writing', async () => {
  const lull = await startWriter();
  const wrongMs = Date.now() + 365 * DAY_MS;
  const clock = vi.spyOn(Date, 'now').mockReturnValue(wrongMs);
  lull.write('Seedlings.md', ON_SEEDLINGS, wrongMs);
  await lull.call('refresh').finally(() => clock.mockRestore());
  await lull.nextMorning();
  lull.write('Violin.md', ON_GLUE);
  expect(await lull.nextMorning()).toMatchObject([{ from: 'Violin.md' }]);
});
