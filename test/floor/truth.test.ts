import { describe, expect, test } from 'vitest';
import { findConflicts, findConflictsInNotes } from '../../app/floor/truth/conflicts.ts';
import { findRepeated } from '../../app/floor/truth/repeated.ts';
import { statementsIn } from '../../app/floor/truth/statements.ts';
import { findTwinMemories } from '../../app/floor/truth/twins.ts';

function said(path: string, paragraphs: string[], vector?: number[]) {
  const note = { path, title: path, names: [], role: 'note', writtenMs: 0, contentHash: path };
  const passages = paragraphs.map((text, at) => ({ text, line: at + 1, role: 'prose', references: [] }));
  const read = vector ? [{ passage: 0, start: 0, end: Infinity, vector: Int8Array.from(vector) }] : [];
  return statementsIn(note, passages, { read });
}
const memories = (...texts: string[]) => texts.flatMap((text, at) => said(`feedback_${at}.md`, [text]));
const kindsOf = (statements) => findConflicts(statements).map(({ kind }) => kind);

describe('a conflict', () => {
  test.each([
    ['negation', 'Always pnpm, never npm.', 'Do not use pnpm.'],
    [
      'negation',
      'Mock the database in integration tests.',
      'Integration tests need a real database, never a mock.',
    ],
    ['negation', 'Push after every commit without asking.', 'Never push a commit unless the user asks.'],
    ['negation', 'Prefer classes to hooks for widgets.', 'Write widgets with hooks rather than classes.'],
    ['number', 'The project runs on Node 18.', 'Node 22 is required for this project.'],
    ['number', 'The geocoder’s timeout is 30 seconds.', 'The timeout of the geocoder is 2 minutes.'],
    ['choice', 'Unit tests are written with Jest.', 'We use Vitest for the unit tests.'],
    ['choice', 'Receipts are sent through Mailgun.', 'We send receipts with Postmark.'],
  ])('in a %s: %s / %s', (kind, one, other) => {
    expect(kindsOf(memories(one, other))).toEqual([kind]);
    expect(kindsOf(memories(other, one))).toEqual([kind]);
  });

  test.each([
    ['Always use pnpm, never npm.', 'Do not use npm.'],
    ['Never push without asking.', 'Ask before every push.'],
    ['The staging database is on port 5433.', 'The production database is on port 5432.'],
    ['The timeout is 60 seconds.', 'The timeout is 1 minute.'],
    ['The service needs Python 3.12.', 'The service needs Python 3.12.1.'],
    ['Step 1 builds the image.', 'Step 2 builds the image.'],
    ['The cache was not shared between workers.', 'The cache is shared between workers.'],
    ['Source maps: do not ship them to customers.', 'Never ship source maps to customers.'],
    ['Do not run Lighthouse on every push.', 'Run the linter on every push.'],
  ])('is not seen in: %s / %s', (one, other) => {
    expect(kindsOf(memories(one, other))).toEqual([]);
    expect(kindsOf(memories(other, one))).toEqual([]);
  });

  test('lies within one note only if that is the agent’s main file', () => {
    const rules = ['Indent the code with tabs.', 'Never indent the code with tabs.'];
    expect(kindsOf(said('MEMORY.md', rules))).toEqual(['negation']);
    expect(kindsOf(said('style.md', rules))).toEqual([]);
  });

  test('is not seen in a numbered series of one note', () => {
    const tiers = [10, 20, 40, 80].map((seats) => `The hosting plan allows ${seats} seats.`);
    expect(kindsOf(said('MEMORY.md', tiers.slice(0, 2)))).toEqual(['number']);
    expect(kindsOf(said('MEMORY.md', tiers))).toEqual([]);
    expect(kindsOf(said('MEMORY.md', ['Level 0', 'Level 1']))).toEqual([]);
  });

  test('in ordinary notes takes nearly the same sentence', () => {
    const loose = memories(
      'Uploads are stored in S3.',
      'Uploaded files are kept on the local disk, not in S3.',
    );
    expect([findConflicts(loose).length, findConflictsInNotes(loose).length]).toEqual([1, 0]);
    const close = memories(
      'The boiler’s service interval is 12 months.',
      'The boiler’s service interval is 6 months.',
    );
    expect(findConflictsInNotes(close)).toHaveLength(1);
  });
});

describe('a repeated lesson', () => {
  const WORDINGS = ['Never push without asking first.', 'Ask for permission before any git push.'];
  const sizesOf = (projects, instructions = []) =>
    findRepeated(projects, instructions).map(({ copies }) => copies.length);

  test('is one item, however many projects have it', () => {
    const projects = Array.from({ length: 150 }, (_, at) => memories(WORDINGS[at % 2]));
    expect(sizesOf(projects)).toEqual([150]);
    expect(sizesOf(projects, said('CLAUDE.md', ['Always ask before you push.']))).toEqual([]);
  });

  test('is not two copies in one project, two opposite rules, or a fact', () => {
    expect(sizesOf([memories(...WORDINGS), memories('Write dates in full.')])).toEqual([]);
    expect(
      sizesOf([memories('Always squash commits on merge.'), memories('Never squash commits on merge.')]),
    ).toEqual([]);
    const fact = () => said('project_stack.md', ['The site is built with Astro.']);
    expect(sizesOf([fact(), fact()])).toEqual([]);
  });

  test('may share few words where its vectors agree', () => {
    const texts = ['Never guess how a library behaves.', 'Always look a library up in its manual.'];
    const projects = (vectors) => texts.map((text, at) => said('feedback_x.md', [text], vectors[at]));
    expect(sizesOf(projects([]))).toEqual([]);
    expect(
      sizesOf(
        projects([
          [9, 0],
          [0, 9],
        ]),
      ),
    ).toEqual([]);
    expect(
      sizesOf(
        projects([
          [9, 1],
          [9, 4],
        ]),
      ),
    ).toEqual([2]);
  });
});

test('twin memories say the same, and not the opposite', () => {
  const lesson = 'Stripe webhooks need the raw request body for signature checks.';
  const twinsOf = (other: string) => findTwinMemories(memories(lesson, other)).length;
  expect(twinsOf('Verify the Stripe webhook signature against the raw body.')).toBe(1);
  expect(twinsOf('Stripe webhooks do not need the raw request body for signature checks.')).toBe(0);
  expect(twinsOf('Stripe pays out on the first working day of each month.')).toBe(0);
});
