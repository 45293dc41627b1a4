// How long each command and MCP tool takes. Needs `npm run build`.
// Usage: node test/bench/commands.ts [COUNT or FOLDER]...
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { packageFile } from '../../app/home/paths.ts';
import { generateMemories } from './generate-vault.ts';
import { withVault, type Vault } from './vault.ts';

const LULL = packageFile('out/cli/lull.js');

/** Each is run once, in the order of a user's day. The command is a whole process, and the MCP server is running. */
async function measure({ notes, scratch, write }: Vault, chosen = notes) {
  const home = join(scratch, 'home');
  mkdirSync(home);
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ notes: [chosen] }));
  const env = { ...process.env, LULL_HOME: home, CLAUDE_CONFIG_DIR: join(notes, '.claude') };
  const seconds = {};
  async function time<T>(name: string, work: () => T) {
    const startMs = performance.now();
    const result = await work();
    seconds[name] = Math.round((performance.now() - startMs) / 10) / 100;
    return result;
  }
  const run = (...args: unknown[]) =>
    JSON.parse(
      execFileSync(process.execPath, [LULL, ...args.map(String), '--json'], {
        env,
        encoding: 'utf8',
        maxBuffer: Infinity,
        stdio: 'pipe',
      }),
    );
  const lull = (name: string, ...args: unknown[]) =>
    time(name, () => run(...name.split(/,.*| /).filter(Boolean), ...args));

  await lull('dream, the first', '--seed', 1);
  const question = write();
  await lull('dream, after an edit', '--seed', 2);
  write();
  const [card] = (await lull('log, after an edit')).fragments;
  await lull('log, again');
  await lull('log --search', question.split(' ')[0]);
  await lull('ask', question);
  await lull('sleep-on', question);
  await lull('promote', card.id);
  await lull('check', card.id);
  await lull('link', card.id, '--as', 'note');
  await lull('link --yes', card.id, '--as', 'note');
  await lull('undo');
  const { items } = await lull('tidy');
  const item = items.find(({ choices }) => choices.length > 0);
  if (item) await lull('apply --yes', item.id);
  await lull('twins');
  await lull('export');
  await lull('doctor');

  const client = new Client({ name: 'bench', version: '1' });
  const server = { command: process.execPath, args: [LULL, 'mcp', '--allow', 'ask,tidy'], env };
  try {
    await time('MCP: connect', () => client.connect(new StdioClientTransport(server)));
    for (const [name, input] of Object.entries({
      morning: {},
      promoted: {},
      diary: {},
      ask: { text: question },
      tidy: {},
    })) {
      const { isError, content } = await time(`MCP: ${name}`, () =>
        client.callTool({ name, arguments: input }),
      );
      if (isError) throw new Error(content[0].text);
    }
  } finally {
    await client.close();
  }
  await lull('never', join(card.folder, card.from));
  await lull('forget --yes');
  return seconds;
}

const table = {};
function add(column: string, seconds: object) {
  for (const [row, value] of Object.entries(seconds)) (table[row] ??= {})[column] = value;
}

const given = process.argv.slice(2);
for (const subject of given.length > 0 ? given : ['300', '10000'])
  await withVault(subject, async (vault) => add(vault.name, await measure(vault)));
if (given.length === 0) {
  const inProjects = async (vault: Vault) =>
    add(`${vault.name} memories`, await measure(vault, join(vault.notes, '.claude/projects')));
  await withVault('5000', inProjects, generateMemories);
}
console.log('Commands and MCP tools: seconds');
console.table(table);
