import type { Command } from 'commander';
import { findHome } from '../../home/data-folder.ts';
import { openSession } from '../../runtime/session.ts';
import { foldersGiven, notesOption, withAdHocFolders } from '../run.ts';

export function mcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the diary, the morning and promoted fragments to an agent, read-only, over stdio')
    .addOption(notesOption())
    .action(async (_, command: Command) => {
      const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
      const { createMcpServer } = await import('../mcp-server.ts');
      const session = openSession(findHome());
      process.once('exit', session.close);
      const server = createMcpServer(program.version() ?? '', (work) =>
        session.guard(() => work(withAdHocFolders(session.context(foldersGiven(command)), command))),
      );
      await server.connect(new StdioServerTransport());
    });
}
