import { type Command, Option } from 'commander';
import { printResult } from '../output.ts';

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description("show this folder's last conversation as a timeline, with secrets masked")
    .option('--conversation <id>', 'show that one')
    .option('--mermaid', 'draw it as a sequence diagram')
    // Accepted so that one set of flags fits every host command. A trace needs no server.
    .addOption(new Option('--config <file>').hideHelp())
    .action(async (flags: { conversation?: string; mermaid?: boolean }) => {
      const [{ Conversation, findConversation }, { sequenceDiagram, timeline }] = await Promise.all([
        import('../../host/loop/conversation.ts'),
        import('../../host/trace/views.ts'),
      ]);
      const { steps } = new Conversation(findConversation(flags.conversation));
      printResult((flags.mermaid ? sequenceDiagram : timeline)(steps).join('\n'));
    });
}
