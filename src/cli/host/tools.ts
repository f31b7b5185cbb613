import type { Command } from 'commander';
import { printJson } from '../output.ts';
import { type HostFlags, hostCommand, NO_SERVERS, withServers } from './host-command.ts';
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
        if (!servers.all.length) {
          const switchedOff = (await import('../../host/config/load.ts')).listSwitchedOff(flags.config);
          for (const { name, findings } of switchedOff)
            for (const finding of findings) servers.emit({ type: 'finding', server: name, finding });
          if (!switchedOff.length) screen.note(NO_SERVERS);
        }
        if (reporter.errors) process.exitCode = 1;
      }),
    );
}
