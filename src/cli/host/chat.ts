import type { Command } from 'commander';
import { type ConversationFlags, conversationCommand, withHost } from './model-command.ts';

export function addChatCommand(program: Command): void {
  conversationCommand(program, 'chat', 'talk with a model that can use your MCP servers').action(
    (flags: ConversationFlags) =>
      withHost(flags, { command: 'chat' }, async (host, terminal) =>
        (await import('../../host/terminal/chat/chat.ts')).chat(host, terminal),
      ),
  );
}
