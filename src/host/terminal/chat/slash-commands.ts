import type { Host } from '../../loop/host.ts';
import { nameWithDescription, serversOverview, toolsOverview } from '../overviews.ts';
import { visibleLine } from '../visible-text.ts';
import { CONVERSATION_COMMANDS } from './conversation-commands.ts';
import { permissionsCommand } from './permissions-command.ts';
import type { SlashCommand } from './slash-command.ts';

/** What the user can type for each prompt, or each resource, with its description. */
export async function promptOrResourceNames(
  { servers }: Host,
  sign: '/' | '@',
  signal: AbortSignal,
): Promise<[string, string | undefined][]> {
  const lists = servers.running.map(async (connection) => {
    const kinds = sign === '/' ? (['prompts'] as const) : (['resources', 'resourceTemplates'] as const);
    const items = (await Promise.all(kinds.map((kind) => connection.listOrLastKnown(kind, signal)))).flat();
    return items.map((item): [string, string | undefined] => {
      const name = 'uri' in item ? item.uri : 'uriTemplate' in item ? item.uriTemplate : item.name;
      const takes = ('arguments' in item && item.arguments?.map((one) => one.name + (one.required ? '' : '?'))) || [];
      const description = takes.length ? `(${takes.join(', ')}) ${item.description ?? ''}` : item.description;
      return [visibleLine(`${sign}${connection.config.name}:${name}`), description];
    });
  });
  return (await Promise.all(lists)).flat();
}

function listing(sign: '/' | '@', none: string): SlashCommand['run'] {
  return async (host, _rest, { screen: { columns } }, signal) => {
    const names = await promptOrResourceNames(host, sign, signal);
    return names.length ? names.map(([name, description]) => nameWithDescription(name, description, columns)) : [none];
  };
}

export const SLASH_COMMANDS: Record<string, SlashCommand> = {
  '/servers': {
    help: 'show the servers, and retry those that failed',
    async run(host, _rest, _terminal, signal) {
      await Promise.all(
        host.servers.all.filter(({ error }) => error).map((server) => host.servers.connect(server, signal)),
      );
      return serversOverview(host, signal);
    },
  },
  '/tools': {
    help: 'list the tools',
    run: (host, _rest, { screen: { columns } }, signal) => toolsOverview(host, columns, signal),
  },
  '/prompts': {
    help: 'list the prompts; run one as /SERVER:PROMPT "in order" name=value',
    run: listing('/', 'There are no prompts.'),
  },
  '/resources': { help: 'list the resources; attach one as @SERVER:URI', run: listing('@', 'There are no resources.') },
  '/permissions': permissionsCommand,
  ...CONVERSATION_COMMANDS,
  '/help': {
    help: 'show this',
    run: () => [
      ...Object.entries(SLASH_COMMANDS).map(([name, { help }]) => `${name.padEnd(13)} ${help}`),
      `${'/exit'.padEnd(13)} leave, as Ctrl-D does`,
      'Tab completes / and @. A backslash at the end continues a line. Ctrl-C cancels the turn.',
    ],
  },
};
