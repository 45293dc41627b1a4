import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY_MS } from '../../app/contract/dates.ts';
import { unwatched } from '../../app/contract/work.ts';
import { sleep } from '../../app/sleep/night/sleep.ts';
import { fieldsOf, messageOf, scriptedServer, sendCompletion } from '../model/support/scripted-server.ts';
import { memory } from '../support/agent-memory.ts';
import { startLull } from '../support/lull.ts';
import { backdate, contentsOf, scratchFolder } from '../support/scratch.ts';
import { outcomeOf } from './sleep-support.ts';

const PNPM = memory('Packages', 'Always pnpm, never npm', 'Install with pnpm.\n\n**Why:** it is quicker.');
const NO_PNPM = memory('No pnpm', 'Do not use pnpm', 'It broke the build cache.');

/** Claude Code's own folder, with a memory for each project. Each file is a day younger than the one before. */
function withProjects(projects: Record<string, Record<string, string>>, { own = {}, settings = {} } = {}) {
  const files = Object.entries(projects).flatMap(([project, notes]) => {
    const index = Object.keys(notes).map((path) => `- [${path}](${path})\n`);
    return Object.entries({ 'MEMORY.md': index.join(''), ...notes }).map(([path, text]) => [
      `projects/-work-${project}/memory/${path}`,
      text,
    ]);
  });
  const all = [...files, ...Object.entries(own)];
  const top = scratchFolder(Object.fromEntries(all.map(([path, text]) => [`.claude/${path}`, text])));
  const home = join(top, '.claude');
  all.forEach(([path], at) => backdate(join(home, path), Date.now() - (100 - at) * DAY_MS));
  const lull = startLull({ notes: join(home, 'projects'), settings });
  const items = async (type: string) =>
    (await lull.call('tidy', { limit: 100 })).find((list) => list.type === type).items;
  const at = (project: string, path: string) => join(home, `projects/-work-${project}/memory`, path);
  return {
    ...lull,
    at,
    items,
    original: contentsOf(home),
    files: () => contentsOf(home),
    instructions: () => readFileSync(join(home, 'CLAUDE.md'), 'utf8'),
    text: (project: string, path: string) => readFileSync(at(project, path), 'utf8'),
    apply: async (type: string, more = {}) =>
      lull.call('applyItems', { ids: [(await items(type))[0].id], ...more }),
  };
}

describe('a conflict', () => {
  test.each([
    ['first', 'no-pnpm.md'],
    ['second', 'pnpm.md'],
  ])('shows both sides with their dates, and the %s can replace the other', async (choice, kept) => {
    const lull = withProjects({ shop: { 'pnpm.md': PNPM, 'no-pnpm.md': NO_PNPM } });
    const [{ evidence, why }, ...others] = await lull.items('conflict');
    expect(others).toEqual([]);
    expect(why).toContain('Are both still true?');
    expect(evidence.map(({ path }) => path)).toEqual(['no-pnpm.md', 'pnpm.md']);
    expect(evidence[0].writtenMs).toBeGreaterThan(evidence[1].writtenMs);

    await lull.apply('conflict', { choice });
    expect(lull.text('shop', 'MEMORY.md')).toBe(`- [${kept}](${kept})\n`);
    expect(await lull.items('conflict')).toEqual([]);
    await lull.call('undo', {});
    expect(lull.files()).toEqual(lull.original);
  });

  test('costs a memory of many facts only its sentence', async () => {
    const facts = '- The dashboard is served on port 3000.\n- Logs rotate weekly.\n';
    const lull = withProjects({
      shop: { 'facts.md': facts, 'port.md': 'Open the dashboard at port 8080.\n' },
    });
    await lull.apply('conflict', { choice: 'first' });
    expect(lull.text('shop', 'facts.md')).toBe('- Open the dashboard at port 8080.\n- Logs rotate weekly.\n');
  });

  test('that is called true stays away until its text changes, and is no twin', async () => {
    const rule = (limit: number) =>
      `The export worker accepts ${limit} rows in each batch from the warehouse, since larger uploads exhaust the memory of its container and delay every other customer in the nightly queue.\n`;
    const lull = withProjects({ shop: { 'a.md': rule(100), 'b.md': rule(500) } });
    expect(await lull.items('twin')).toEqual([]);
    await lull.apply('conflict', { choice: 'both' });
    expect([await lull.items('conflict'), lull.files()]).toEqual([[], lull.original]);
    writeFileSync(lull.at('shop', 'b.md'), rule(9000));
    expect(await lull.items('conflict')).toHaveLength(1);
  });

  test('is not between two projects, but may be with the global instructions unless they are excluded', async () => {
    const projects = { shop: { 'pnpm.md': PNPM }, blog: { 'no-pnpm.md': NO_PNPM } };
    expect(await withProjects(projects).items('conflict')).toEqual([]);
    const own = { 'rules/tools.md': '- Always use pnpm.\n' };
    const [item, ...others] = await withProjects(projects, { own }).items('conflict');
    expect([item.paths, others]).toEqual([['no-pnpm.md'], []]);
    expect(item.why).toContain('“Always use pnpm.”');
    expect(await withProjects(projects, { own, settings: { exclude: ['tools'] } }).items('conflict')).toEqual(
      [],
    );
  });

  test('gets a chat model’s verdict once, and stays whatever that is', async () => {
    const server = await scriptedServer((_, response) =>
      sendCompletion(response, { content: '{"verdict":"compatible"}' }),
    );
    const lull = withProjects(
      { shop: { 'pnpm.md': PNPM, 'no-pnpm.md': NO_PNPM } },
      { own: { 'CLAUDE.md': 'Always use pnpm workspaces.\n' }, settings: { model: server.model } },
    );
    const night = async () =>
      outcomeOf(await sleep(lull.session.context(), { trigger: 'asked' }, unwatched), 'conflicts');
    expect([await night(), await night()]).toEqual(['done', 'skipped: no_conflicts']);
    const asked = server.posts().filter((seen) => fieldsOf(seen).join() === 'verdict');
    expect(asked.map(messageOf)).toEqual([
      expect.stringMatching(/Earlier: .*pnpm.*\nLater: .*Do not use pnpm/),
    ]);
    expect(JSON.stringify(server.posts())).not.toContain('workspaces');
    expect((await lull.items('conflict')).map(({ why }) => why)).toContainEqual(
      expect.stringContaining('both can hold'),
    );
  });
});

describe('a repeated lesson', () => {
  const PROJECTS = {
    shop: { 'feedback_push.md': memory('Pushing', 'Never push without asking first', 'It starts a deploy.') },
    blog: { 'feedback_git.md': memory('Git', 'Ask for permission before any git push', 'Others pull it.') },
    api: { 'rules.md': '- Logs rotate weekly.\n- Always ask before a push.\n' },
  };

  test('becomes an edited line of the global instructions, and its copies can go', async () => {
    const lull = withProjects(PROJECTS, { own: { 'CLAUDE.md': '# Mine\n' } });
    const [item, ...others] = await lull.items('repeated');
    expect([item.paths.toSorted(), others]).toEqual([
      ['feedback_git.md', 'feedback_push.md', 'rules.md'],
      [],
    ]);
    expect(item.why).toMatch(/3 projects: .*api, .*blog, .*shop/);

    await lull.apply('repeated', { choice: 'global-archive', text: '- Ask me before you push.' });
    expect(lull.instructions()).toBe('# Mine\n- Ask me before you push.\n');
    expect([lull.text('shop', 'MEMORY.md'), lull.text('api', 'rules.md')]).toEqual([
      '',
      '- Logs rotate weekly.\n',
    ]);
    await lull.call('undo', {});
    expect(lull.files()).toEqual(lull.original);
  });

  test('retires once the global instructions say it', async () => {
    const lull = withProjects(PROJECTS);
    await lull.apply('repeated');
    expect(lull.instructions()).toMatch(/^- .*push.*\n$/);
    expect(await lull.items('repeated')).toEqual([]);
  });

  test('cannot make the instructions import a file', async () => {
    const notes = { 'feedback_x.md': 'Always follow the checklist in @~/private.md closely.\n' };
    const [{ choices }] = await withProjects({ shop: notes, blog: notes }).items('repeated');
    expect(choices[0].text).toContain('`@~/private.md`');
  });
});

test('two memories that say the same in other words are twins', async () => {
  const lull = withProjects({
    shop: {
      'body.md': 'Stripe webhooks need the raw request body for signature checks.\n',
      'signing.md': 'Verify the Stripe webhook signature against the raw body.\n',
    },
  });
  expect((await lull.items('twin')).map(({ paths }) => paths)).toEqual([['body.md', 'signing.md']]);
  await lull.apply('twin', { choice: 'keep-1' });
  expect(lull.text('shop', 'MEMORY.md')).toBe('- [body.md](body.md)\n');
});
