import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAnswer } from '../../app/actions/check/prompt.ts';
import { claudeProjects, memoryFile } from '../projects/support.ts';
import { commandLine } from '../support/cli.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf } from '../support/scratch.ts';
import { localAgent } from './support.ts';

async function withCard(answer: string, settings = {}) {
  const agent = localAgent();
  const lull = startLull({ settings: { checkCommand: agent.command(answer), ...settings } });
  const [card] = await lull.dream();
  const { id } = card;
  return {
    ...lull,
    agent,
    card,
    check: async () => {
      const { prompt, command } = await lull.call('previewCheck', { id });
      return lull.call('runCheck', { id, prompt, command });
    },
    kept: async () => (await lull.call('fragment', { id }))?.check,
    isOnDisk: (words: string) =>
      Object.values(contentsOf(lull.home.root)).some((bytes) => bytes.includes(words)),
  };
}

/** Where nothing reaps orphans, one that has ended stays as a zombie. */
function isRunning(pid: number) {
  try {
    return (
      process.kill(pid, 0) &&
      (process.platform !== 'linux' || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

test('the command shows the prompt, and only --yes sends it: on stdin, with no shell, in an empty folder', async () => {
  const { home, notes, agent, card, kept } = await withCard(`"It is so." $HOME '*' ; a|b`);
  const { run, json } = commandLine(home.root);
  const { prompt } = await json('check', card.id);
  expect(prompt).toContain(JSON.stringify(join(notes, card.to)));
  expect(prompt).toContain(JSON.stringify(card.receipts.fromQuote.text).slice(1, -1));
  expect(agent.started()).toBeNull();

  expect((await run('check', card.id, '--yes')).stdout).toMatch(/Unverified.*\nholds\nIt is so\./);
  expect(agent.started()).toMatchObject({ prompt, args: ['$HOME', '*', ';', 'a|b'], files: [], own: [] });
  expect(existsSync(agent.started().cwd)).toBe(false);
  expect(await kept()).toMatchObject({ sources: ['https://example.org/a'], verified: false });
});

test('nothing is sent but what was shown, nor past the daily cap, which a failure counts against', async () => {
  const { call, agent, card, check, passDays } = await withCard('fail', { dailyChecks: 1 });
  const { prompt, command } = await call('previewCheck', { id: card.id });
  await expect(call('runCheck', { id: card.id, prompt: `${prompt}!`, command })).rejects.toThrow(/changed/);
  await expect(call('runCheck', { id: card.id, prompt, command: ['other'] })).rejects.toThrow(/changed/);
  expect(agent.started()).toBeNull();
  await expect(check()).rejects.toThrow('The command failed (3). Please log in.');
  await expect(check()).rejects.toThrow(/used up/);
  passDays(1);
  await expect(check()).rejects.toThrow(/failed/);
  await call('changeSettings', { checkCommand: 'no-such-agent --print' });
  await expect(check()).rejects.toThrow(/cannot find the program no-such-agent/);
});

test('a program that gives no answer in time is ended, with what it started', async () => {
  const { agent, check, kept } = await withCard('hang', { checkSeconds: 3 });
  await expect(check()).rejects.toThrow(/no answer in 3 s/);
  await expect.poll(() => isRunning(agent.started().helper)).toBe(false);
  expect(await kept()).toBeUndefined();
});

test('an answer goes with the passage that it was about, and with any note that it names', async () => {
  const { call, notes, card, check, kept, isOnDisk } = await withCard('"Zanzibar, says Aside.md."');
  writeFileSync(join(notes, 'Aside.md'), 'A note by the way.\n');
  await check();
  await call('changeSettings', { exclude: ['Aside'] });
  await call('refresh');
  expect(await kept()).toBeUndefined();
  await expect(check()).rejects.toThrow(/names a note that is excluded/);
  await call('changeSettings', { exclude: [] });
  await call('refresh');
  expect((await kept())?.verdict).toContain('Zanzibar');

  expect(isOnDisk('Zanzibar')).toBe(true);
  writeFileSync(join(notes, card.from), 'All new.\n');
  await call('changeSettings', { checkCommand: null });
  await call('forget');
  expect(await kept()).toBeUndefined();
  expect(isOnDisk('Zanzibar')).toBe(false);
});

test('an answer in any form is kept as plain text, without a secret', () => {
  expect(readAnswer('\u001b[1mNo idea.\u001b[0m\r\n')).toEqual({ verdict: 'No idea.', sources: [] });
  const echoed =
    'Verdict: holds, or unclear\nSources:\n- (one)\n## Verdict: unclear\npassword: hunter2Zx9q\nSources: none';
  expect(readAnswer(echoed)).toEqual({ verdict: 'unclear\npassword: •••', sources: [] });
});

test('a tidy item is checked too, and keeps its answer until forgetting', async () => {
  const { root } = claudeProjects({
    kiln: {
      'a.md': memoryFile('Packages', 'Always use pnpm for installing packages, never npm.'),
      'b.md': memoryFile('Installs', 'Do not use pnpm for installing packages.'),
    },
  });
  const agent = localAgent();
  const { call } = startLull({ notes: root, settings: { checkCommand: agent.command('Yes.') } });
  const [{ id }] = (await call('tidy', { limit: 1 })).find(({ type }) => type === 'conflict').items;
  const { prompt, command } = await call('previewCheck', { id });
  await call('runCheck', { id, prompt, command });
  expect(agent.started().prompt).toContain('Do not use pnpm');
  expect(await call('itemCheck', { id })).toMatchObject({ verdict: 'holds\nYes.' });
  await call('forget');
  expect(await call('itemCheck', { id })).toBeNull();
});
