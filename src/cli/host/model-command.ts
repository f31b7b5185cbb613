import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Servers } from '../../host/connections/servers.ts';
import type { HostEvent } from '../../host/events.ts';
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
  maxTurns: number;
}

function pairs(separator: string, shape: string): (value: string, earlier?: string[]) => string[] {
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
    .option('--allow <server/tool>', 'run these tools without asking; repeatable, takes *', pairs('/', 'SERVER/TOOL'))
    .option(
      '--allow-flow <from:to>',
      "let one server's data reach another without asking; repeatable, takes *",
      pairs(':', 'FROM:TO'),
    )
    .option('--resume', "continue this folder's latest conversation")
    .option('--conversation <id>', 'continue that conversation')
    .option(
      '--context-window <tokens>',
      'how many tokens the model takes, if its provider does not say',
      wholeNumber(1000, 100_000_000),
    )
    .option('--max-turns <number>', "the most model requests for one of the user's messages", wholeNumber(1, 1000), 25)
    .addOption(timeoutOption());
}

export async function withHost(
  flags: ConversationFlags,
  work: (host: Host, terminal: Terminal) => Promise<void>,
): Promise<void> {
  // First, so that a missing model starts no server.
  const choice = (await import('../../host/models/choice.ts')).chooseModel(flags);
  const { Conversation, findConversation } = await import('../../host/loop/conversation.ts');
  const conversation = new Conversation(
    flags.resume || flags.conversation ? findConversation(flags.conversation) : undefined,
  );
  const [{ createModel, sample }, { Catalog }, { Consent }, { MarkdownLines }, { painterFor }, { toStep }] =
    await Promise.all([
      import('../../host/models/model.ts'),
      import('../../host/loop/catalog.ts'),
      import('../../host/policy/consent.ts'),
      import('../../host/terminal/markdown.ts'),
      import('../../host/terminal/style.ts'),
      import('../../host/trace/steps.ts'),
    ]);
  const model = await createModel(choice);

  let host: Host | undefined;
  function record(event: HostEvent, { all }: Servers): void {
    const step = toStep(event, [
      choice.apiKey ?? '',
      ...all.flatMap(({ connection }) => connection?.config.secrets ?? []),
    ]);
    // /clear gives the host another conversation.
    if (step) (host?.conversation ?? conversation).addStep(step);
  }

  await withServers(
    flags,
    { watchesLists: true, record, sample: (request, signal) => sample(model, request, signal) },
    (servers, terminal) => {
      if (process.stdout.isTTY) terminal.reporter.markdown = new MarkdownLines(painterFor(process.stdout));
      const consent = new Consent({ allow: flags.allow ?? [], allowFlow: flags.allowFlow ?? [] }, terminal.user);
      host = {
        model,
        servers,
        catalog: new Catalog(),
        consent,
        conversation,
        emit: servers.emit,
        maxTurns: flags.maxTurns,
      };
      return work(host, terminal);
    },
  );
}
