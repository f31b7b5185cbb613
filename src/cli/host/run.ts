import type { Command } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import { readStandardInput } from '../standard-input.ts';
import { type ConversationFlags, conversationCommand, withHost } from './model-command.ts';

const EXIT_DENIED = 3;

export function addRunCommand(program: Command): void {
  conversationCommand(program, 'run [prompt...]', 'answer one prompt, with any piped input after it').action(
    async (words: string[], flags: ConversationFlags) => {
      const prompt = words.join(' ').trim();
      const piped = process.stdin.isTTY ? '' : (await readStandardInput()).trimEnd();
      if (!prompt && !piped) throw new EnglishRefusal('Give a prompt, or pipe one in.');

      await withHost(flags, async (host, { signal, screen, reporter }) => {
        const [{ messagesFor }, { converse }, { usageText }] = await Promise.all([
          import('../../host/terminal/chat/user-input.ts'),
          import('../../host/loop/loop.ts'),
          import('../../host/events.ts'),
        ]);
        await converse(host, await messagesFor(host, prompt, signal, piped), signal);
        screen.note(usageText(host.conversation.usage));
        if (reporter.denials) process.exitCode = EXIT_DENIED;
      });
    },
  );
}
