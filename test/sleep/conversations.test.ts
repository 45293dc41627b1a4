import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { findTranscripts, readTranscript } from '../../app/sleep/night/conversations.ts';
import { scratchFolder } from '../support/scratch.ts';

const timestamp = '2026-03-04T10:00:00.000Z';
const turn = (type, content, rest = {}) => JSON.stringify({ type, timestamp, message: { content }, ...rest });

test('only what the user and the assistant said is read', async () => {
  const lines = [
    `\uFEFF${turn('user', 'I am stuck.\n\nAgain.')}`,
    turn('assistant', [
      { type: 'thinking', thinking: 'secret' },
      { type: 'text', text: 'Try this:\n```sh\nrm secret\n```\nThen rest.' },
      { type: 'tool_use', input: { text: 'secret' } },
    ]),
    turn('user', [{ type: 'tool_result', content: [{ type: 'text', text: 'secret' }] }]),
    turn('user', '<command-name>/secret</command-name>\n<local-command-stdout>secret</local-command-stdout>'),
    turn('user', [{ type: 'text', text: '<system-reminder>secret</system-reminder>Thanks.' }]),
    turn('user', '[Request interrupted by user]'),
    ...['isMeta', 'isSidechain', 'isCompactSummary'].map((flag) => turn('user', 'secret', { [flag]: true })),
    turn('summary', 'secret'),
    '{"type": "user", "broken',
  ];
  const file = join(scratchFolder({ 'a.jsonl': lines.join('\r\n') }), 'a.jsonl');

  const said = await readTranscript(file, unwatched.signal);
  expect(said.map(({ speaker, text }) => `${speaker}: ${text}`)).toEqual([
    'user: I am stuck.',
    'user: Again.',
    'assistant: Try this:',
    'assistant: Then rest.',
    'user: Thanks.',
  ]);
  expect(said[0].writtenMs).toBe(Date.parse(timestamp));
});

test('secrets are masked, also across paragraphs', async () => {
  const token = ['ghp', 'MadeUp0'.repeat(6).slice(0, 36)].join('_');
  const line = turn('user', `Push with ${token} now. The password is:\r\n\r\nmade-up-77`);
  const file = join(scratchFolder({ 'a.jsonl': line }), 'a.jsonl');
  expect((await readTranscript(file, unwatched.signal)).map(({ text }) => text)).toEqual([
    'Push with ••• now. The password is:',
    '•••',
  ]);
});

test("transcripts are found in a folder and its projects, but not the sub-agents'", () => {
  const root = scratchFolder({
    'a.jsonl': '',
    'p/b.jsonl': '',
    'p/b/subagents/c.jsonl': '',
    'p/memory/d.md': '',
  });
  expect(findTranscripts(root).map(({ file }) => relative(root, file))).toEqual([
    'a.jsonl',
    join('p', 'b.jsonl'),
  ]);
});
