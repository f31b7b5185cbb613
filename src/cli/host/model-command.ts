import { type Command, InvalidArgumentError, Option } from 'commander';
import { counted } from '../../base/text.ts';
import type { Emit } from '../../host/events.ts';
import type { Host } from '../../host/loop/host.ts';
import type { ModelFlags } from '../../host/models/choice.ts';
import type { Terminal } from '../../host/terminal/terminal.ts';
import { wholeNumber } from '../options.ts';
import { type HostFlags, hostCommand, timeoutOption, withServers } from './host-command.ts';

export interface ConversationFlags extends HostFlags, ModelFlags {
  allow?: string[];
  allowFlow?: string[];
  resume?: boolean;
  conversation?: string;
  system?: string;
  instructions: boolean;
  maxTurns: number;
}

function repeatablePair(separator: string, shape: string): (value: string, earlier?: string[]) => string[] {
  return (value, earlier = []) => {
    if (value !== '*' && !value.slice(1, -1).includes(separator))
      throw new InvalidArgumentError(`Write ${shape}; * stands for any text.`);
    return [...earlier, value];
  };
}

export function withModelOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--model <provider:model>', 'anthropic, openai, google or openai-compatible, and its model').env(
        'RINGI_MODEL',
      ),
    )
    .option('--base-url <url>', "the provider's address");
}

export function conversationCommand(program: Command, usage: string, description: string): Command {
  return withModelOptions(hostCommand(program, usage, description))
    .option(
      '--allow <server/tool>',
      'run these tools without asking; repeatable, takes *',
      repeatablePair('/', 'SERVER/TOOL'),
    )
    .option(
      '--allow-flow <from:to>',
      "let one server's data reach another without asking; repeatable, takes *",
      repeatablePair(':', 'FROM:TO'),
    )
    .option('--system <text>', 'instructions for the model, for all of the conversation')
    .option('--no-instructions', "do not read your own AGENTS.md, nor the folder's AGENTS.md or CLAUDE.md")
    .option('--resume', `continue this folder's latest ${usage === 'chat' ? 'chat' : 'conversation'}`)
    .option('--conversation <id>', 'continue that conversation')
    .option(
      '--context-window <tokens>',
      'how many tokens the model takes, if its provider does not say',
      wholeNumber(1000, 100_000_000),
    )
    .option('--max-turns <number>', "the most model requests for one of the user's messages", wholeNumber(1, 1000), 25)
    .addOption(timeoutOption());
}

/** `observe` gets every event, from the start of the servers on. */
export async function withHost(
  flags: ConversationFlags,
  { command, observe }: { command: 'chat' | 'run'; observe?: Emit },
  work: (host: Host, terminal: Terminal) => Promise<void>,
): Promise<void> {
  // First, so that a missing model or conversation starts no server.
  const firstChoice = (await import('../../host/models/choice.ts')).chooseModel(flags);
  const { prepareHost } = await import('../../host/loop/prepare-host.ts');
  const { serversOptions, findings, assemble, close } = await prepareHost({ ...flags, command, firstChoice, observe });
  const { MarkdownLines } = await import('../../host/terminal/markdown.ts');
  const { paint, painterFor } = await import('../../host/terminal/style.ts');
  const { visibleLine } = await import('../../host/terminal/visible-text.ts');

  await withServers(flags, serversOptions, (servers, terminal) => {
    if (process.stdout.isTTY) terminal.reporter.markdown = new MarkdownLines(painterFor(process.stdout));
    const host = assemble(servers, terminal.user);
    for (const finding of findings) host.emit({ type: 'finding', server: '', finding });
    const files = host.instructions.map(({ file }) => visibleLine(file));
    if (files.length) terminal.screen.note(paint('dim', `Using the instructions in ${files.join(' and ')}.`));
    const { tools, flows } = host.conversation.permissions.read();
    const kept = tools.length + flows.length;
    if (kept)
      terminal.screen.note(
        paint('dim', `What you allowed for this conversation still holds: ${counted(kept, 'permission')}.`),
      );
    return work(host, terminal);
  }).finally(close);
}
