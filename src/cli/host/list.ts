import type { Command } from 'commander';
import { printJson, printNote, printResult } from '../output.ts';
import { type HostFlags, hostCommand } from './host-command.ts';

export function addListCommand(program: Command): void {
  hostCommand(program, 'list', 'list the servers, without starting them')
    .option('--json', 'print them as JSON')
    .action(async (flags: HostFlags & { json?: boolean }) => {
      const [{ summarizeServers }, { serverTable }, { findingLines }, { paint }] = await Promise.all([
        import('../../host/config/summary.ts'),
        import('../../host/terminal/server-table.ts'),
        import('../../host/terminal/findings.ts'),
        import('../../host/terminal/style.ts'),
      ]);
      const { servers, unreadable } = await summarizeServers(flags.config);
      if (unreadable.length) process.exitCode = 1;
      const problems = unreadable.map((finding) => findingLines(paint, finding));
      if (flags.json) printJson({ servers });
      else if (servers.length) {
        printResult(serverTable(servers).join('\n'));
        const files = [...new Set(servers.map(({ file }) => file))];
        printNote(`\nFrom ${files.join(' and ')}.`);
        if (servers.some(({ state }) => state === 'unapproved'))
          printNote("To read and approve the folder's file, run ringi tools in a terminal.");
        for (const { name, findings } of servers)
          problems.push(...findings.map((one) => findingLines(paint, one, name)));
      } else printNote('No servers are configured. Add one with ringi add, or name a file with --config.');
      for (const problem of problems) process.stderr.write(`${problem}\n`);
    });
}
