import type { Command } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { RunReport } from '../../host/loop/run-report.ts';
import { printJson } from '../output.ts';
import { readStandardInput } from '../standard-input.ts';
import { type ConversationFlags, conversationCommand, withHost } from './model-command.ts';

const EXIT_DENIED = 3;

/** With a `report`, the answer goes into it and not to stdout. */
async function run(words: string[], flags: ConversationFlags, report?: RunReport): Promise<void> {
  const prompt = words.join(' ').trim();
  const piped = process.stdin.isTTY ? '' : (await readStandardInput()).trimEnd();
  if (!prompt && !piped) throw new EnglishRefusal('Give a prompt, or pipe one in.');

  await withHost(flags, { command: 'run', observe: report?.observe }, async (host, { signal, screen, reporter }) => {
    const [{ messagesFor }, { converse }, { usageText }] = await Promise.all([
      import('../../host/terminal/chat/user-input.ts'),
      import('../../host/loop/loop.ts'),
      import('../../host/events.ts'),
    ]);
    report?.begin(host);
    if (report) reporter.withholdAnswer();
    await converse(host, await messagesFor(host, { text: prompt, piped }, signal), signal);
    await report?.finish(host, signal);
    screen.note(usageText(host.conversation.usage));
    if (reporter.denials) process.exitCode = EXIT_DENIED;
  });
}

export function addRunCommand(program: Command): void {
  conversationCommand(program, 'run [prompt...]', 'answer one prompt, with any piped input after it')
    .option('--json', 'print the answer, the calls and the usage as JSON')
    .action(async (words: string[], flags: ConversationFlags & { json?: boolean }) => {
      if (!flags.json) return run(words, flags);
      const report = new (await import('../../host/loop/run-report.ts')).RunReport();
      try {
        await run(words, flags, report);
      } catch (error) {
        report.fail(error);
        throw error;
      } finally {
        printJson(report);
      }
    });
}
