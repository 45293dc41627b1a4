import { InvalidArgumentError, type Command } from 'commander';
import { findHome } from '../../home/data-folder.ts';
import { openSession } from '../../runtime/session.ts';
import { foldersGiven, notesOption, withAdHocFolders } from '../run.ts';

/** The tools that an agent gets only if the user names them. */
const OPTIONAL_TOOLS = ['ask', 'sleep-on', 'tidy'];

function addAllowed(list: string, earlier: readonly string[] = []): string[] {
  const names = list.split(/[\s,]+/).filter(Boolean);
  if (!names.every((name) => OPTIONAL_TOOLS.includes(name)))
    throw new InvalidArgumentError(`It must be a list of ${OPTIONAL_TOOLS.join(', ')}.`);
  return [...earlier, ...names];
}

export function mcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the diary, the morning and promoted fragments to an agent, over stdio')
    .addOption(notesOption())
    .option('--allow <tools>', `also offer these tools: ${OPTIONAL_TOOLS.join(',')}`, addAllowed)
    .action(async ({ allow = [] }: { allow?: string[] }, command: Command) => {
      const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
      const { createMcpServer } = await import('../mcp-server.ts');
      const server = createMcpServer(
        program.version() ?? '',
        (work) => {
          // Not held between calls: an agent may leave this running for days, and Windows cannot restore an open journal.
          const session = openSession(findHome());
          return session
            .guard(() => work(withAdHocFolders(session.context(foldersGiven(command)), command)))
            .finally(session.close);
        },
        allow,
      );
      await server.connect(new StdioServerTransport());
    });
}
