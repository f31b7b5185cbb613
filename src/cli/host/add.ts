import { type Command, Option } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { JsonObject } from '../../client/json.ts';
import type { Scope } from '../../host/config/written-servers.ts';
import { wholeNumber } from '../options.ts';
import { printNote, printResult } from '../output.ts';
import { askSecret } from '../password.ts';
import { type HostFlags, hostCommand } from './host-command.ts';
import { scopeOption, splitEach, splitHeaders } from './server-flags.ts';

interface Flags extends HostFlags {
  scope: Scope;
  transport?: 'stdio' | 'sse' | 'http';
  env?: string[];
  header?: string[];
  clientId?: string;
  clientSecret?: boolean;
  callbackPort?: number;
  trusted?: boolean;
}

async function entryOf(target: string, args: string[], flags: Flags): Promise<JsonObject> {
  const { env, header, clientId, callbackPort, trusted, scope } = flags;
  const type = flags.transport ?? (/^https?:\/\//.test(target) ? 'http' : 'stdio');
  const hasOAuth = clientId || callbackPort || flags.clientSecret;
  if (scope === 'project' && (trusted || flags.clientSecret)) {
    throw new EnglishRefusal(
      "A folder's file is shared, so it can hold neither trust nor a client secret. Use another --scope.",
    );
  }
  if (type === 'stdio') {
    if (header || hasOAuth) throw new EnglishRefusal('Headers and OAuth are for --transport http or sse.');
    return { type, command: target, args, env: splitEach(env, '=', '--env as NAME=value'), trusted };
  }
  if (env || args.length)
    throw new EnglishRefusal('A remote server takes a URL alone, with no arguments and no --env.');
  if (!/^(https?:\/\/|\$\{)/.test(target)) throw new EnglishRefusal('A remote server needs an http or https URL.');
  const clientSecret =
    flags.clientSecret &&
    (process.env.MCP_CLIENT_SECRET || (await askSecret('Client secret', 'Set MCP_CLIENT_SECRET.')));
  const oauth = hasOAuth ? { clientId, clientSecret, callbackPort } : undefined;
  return { type, url: target, headers: splitHeaders(header), oauth, trusted };
}

export function addAddCommand(program: Command): void {
  hostCommand(program, 'add', 'add a server, as claude mcp add does')
    .argument('<name>')
    .argument('<command-or-url>')
    .argument('[args...]', "the command's arguments; put -- before the command if any is a flag")
    .addOption(scopeOption('for you in this folder, for you everywhere, or in .mcp.json').default('local'))
    .addOption(
      new Option('-t, --transport <transport>', 'by default http for a URL, else stdio').choices([
        'stdio',
        'sse',
        'http',
      ]),
    )
    .option('-e, --env <env...>', 'a variable for the command, as NAME=value')
    .option('-H, --header <header...>', 'a header, as "Name: value"')
    .option('--client-id <id>', 'an OAuth client that is already registered')
    .option('--client-secret', 'ask for its secret, or take MCP_CLIENT_SECRET')
    .option('--callback-port <port>', 'the port in its redirect URI', wholeNumber(1, 65535))
    .option('--trusted', 'run its read-only tools without asking')
    .action(async (name: string, target: string, args: string[], flags: Flags) => {
      const { addEntry } = await import('../../host/config/add.ts');
      const path = addEntry(name, await entryOf(target, args, flags), { scope: flags.scope, file: flags.config });
      printResult(`Added ${name} to ${path}.`);
      if (flags.scope === 'local' && !flags.config)
        printNote('It is used in this folder only. For every folder, give --scope user.');
    });
}
