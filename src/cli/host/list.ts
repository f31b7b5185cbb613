import type { Command } from 'commander';
import { printJson, printNote, printResult } from '../output.ts';
import { type HostFlags, hostCommand, NO_SERVERS } from './host-command.ts';

export function addListCommand(program: Command): void {
  hostCommand(program, 'list', 'list the servers, without starting them')
    .option('--json', 'print them as JSON')
    .action(async (flags: HostFlags & { json?: boolean }) => {
      const [{ summarizeServers }, { serverTable }, { findingLines }, { paint }, { info }] = await Promise.all([
        import('../../host/config/summary.ts'),
        import('../../host/terminal/server-table.ts'),
        import('../../host/terminal/findings.ts'),
        import('../../host/terminal/style.ts'),
        import('../../client/failures/failure.ts'),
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
        for (const { name, findings, disabledBy } of servers) {
          const reasons = disabledBy ? [info('config', disabledBy)] : findings;
          problems.push(...reasons.map((reason) => findingLines(paint, reason, name)));
        }
      } else if (!unreadable.length) printNote(NO_SERVERS);
      for (const problem of problems) process.stderr.write(`${problem}\n`);
    });
}
