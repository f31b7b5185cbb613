import type { Command } from 'commander';
import type { Step } from '../../host/trace/steps.ts';
import { printResult } from '../output.ts';
import { unusedConfigOption } from './conversations.ts';

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description("show this folder's last conversation as a timeline, with secrets masked")
    .option('--conversation <id>', 'show that one')
    .option('--mermaid', 'draw it as a sequence diagram')
    .addOption(unusedConfigOption())
    .action(async (flags: { conversation?: string; mermaid?: boolean }) => {
      const [{ readEntries }, { findConversation }, { sequenceDiagram, timeline }] = await Promise.all([
        import('../../host/conversation/file.ts'),
        import('../../host/conversation/listing.ts'),
        import('../../host/trace/views.ts'),
      ]);
      const steps: Step[] = [];
      for (const { entry } of readEntries(findConversation(flags.conversation), { skipsResults: true }))
        steps.push(...(entry.steps ?? []));
      printResult((flags.mermaid ? sequenceDiagram : timeline)(steps).join('\n'));
    });
}
