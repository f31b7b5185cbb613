import type { Command } from 'commander';
import { printJson } from '../output.ts';
import { type HostFlags, hostCommand, withServers } from './host-command.ts';
import { type HeaderFlags, headerOption, selectServer } from './server-flags.ts';

export function addToolsCommand(program: Command): void {
  hostCommand(program, 'tools [url-or-name]', 'list the tools of each server, or of one URL or name')
    .addOption(headerOption())
    .option('--json', 'print them as JSON')
    .action(async (target: string | undefined, flags: HostFlags & HeaderFlags & { json?: boolean }) =>
      withServers(flags, await selectServer(target, flags), async (servers, { signal, screen, reporter }) => {
        const lists = servers.running.map(async (connection) =>
          (await connection.listOrLastKnown('tools', signal)).map((tool) => ({ server: connection.config.name, tool })),
        );
        const tools = (await Promise.all(lists)).flat();
        if (flags.json) {
          printJson({
            tools: tools.map(({ server, tool: { name, description = '', inputSchema } }) => ({
              server,
              name,
              description,
              inputSchema,
            })),
          });
        } else {
          const { toolLine } = await import('../../host/terminal/overviews.ts');
          for (const { server, tool } of tools) screen.answer(toolLine(server, tool, process.stdout.columns || 200));
        }
        if (!servers.all.length)
          screen.note('No servers are configured. Add one with ringi add, or name a file with --config.');
        if (reporter.errors) process.exitCode = 1;
      }),
    );
}
