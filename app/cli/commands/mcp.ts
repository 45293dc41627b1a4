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
      const server = createMcpServer(program.version() ?? '', (work) => {
        // Not held between calls: an agent may leave this running for days, and Windows cannot restore an open journal.
        const session = openSession(findHome());
        return session
          .guard(() => work(withAdHocFolders(session.context(foldersGiven(command)), command)))
          .finally(session.close);
      });
      await server.connect(new StdioServerTransport());
    });
}
