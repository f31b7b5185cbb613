import type { Tool } from '@modelcontextprotocol/client';
import type { Command } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { JsonObject } from '../../client/json.ts';
import { printJson, printResult } from '../output.ts';
import { readStandardInput } from '../standard-input.ts';
import { type HostFlags, hostCommand, timeoutOption, withServers } from './host-command.ts';
import { type HeaderFlags, headerOption, selectServer } from './server-flags.ts';

export function splitToolName(name: string): { server: string; tool: string } {
  const [, server, tool] = /^([^/]+)\/(.+)$/s.exec(name) ?? [];
  if (!server || !tool) throw new EnglishRefusal('Name the tool as SERVER/TOOL. ringi tools lists them.');
  return { server, tool };
}

export async function readJsonArguments(json = '{}'): Promise<JsonObject> {
  const { argumentsFromJson } = await import('../../host/arguments/json.ts');
  return argumentsFromJson(json === '-' ? await readStandardInput() : json);
}

/** Refuses what it can before any server starts. The types of pairs have to wait for the tool. */
async function readArguments(words: string[]): Promise<(tool: Tool) => JsonObject> {
  const [first, ...more] = words;
  if (first === undefined || /^(-$|\s*[{[])/.test(first)) {
    if (more.length) throw new EnglishRefusal('Give either one JSON object, in quotes, or KEY=VALUE pairs.');
    const input = await readJsonArguments(first);
    return () => input;
  }
  const { argumentsFromPairs, splitPair } = await import('../../host/arguments/pairs.ts');
  const pairs = words.map(splitPair);
  return (tool) => argumentsFromPairs(pairs, tool);
}

async function splitTarget(target: string, words: string[]): Promise<{ server: string; tool: string; rest: string[] }> {
  const { isUrl } = await import('../../host/connections/bare-url.ts');
  if (!isUrl(target)) return { ...splitToolName(target), rest: words };
  const [tool, ...rest] = words;
  if (!tool || /^\{|=/.test(tool)) throw new EnglishRefusal('Name the tool after the URL. ringi tools URL lists them.');
  return { server: target, tool, rest };
}

const EXAMPLES = `
Examples:
  ringi call blog/list_articles query="sign in" limit=5
  ringi call notes/tag id=007 tags=ja tags=draft parent:=null
  ringi call blog/get_article '{"id": 12}'
  ringi call https://example.com/mcp search query=MCP

Each value gets the type that the tool's schema names. Write an array or an
object as JSON, or repeat an array's key. KEY:=JSON sends the JSON as it is.`;

export function addCallCommand(program: Command): void {
  hostCommand(program, 'call', 'call one tool yourself, with no model and no question')
    .usage('[options] <server/tool | url tool> [key=value... | json]')
    .argument('<server/tool>', "or a URL, and then the tool's name")
    .argument('[arguments...]', 'KEY=VALUE pairs, one JSON object, or - for JSON on standard input')
    .addOption(headerOption())
    .option('--json', 'print the whole MCP result as JSON')
    .addOption(timeoutOption())
    .addHelpText('after', EXAMPLES)
    .action(async (target: string, words: string[], flags: HostFlags & HeaderFlags & { json?: boolean }) => {
      const { server: wanted, tool: toolName, rest } = await splitTarget(target, words);
      const selected = await selectServer(wanted, flags);
      const inputFor = await readArguments(rest);
      await withServers(flags, selected, async (servers, { signal, screen }) => {
        const [{ callServer, explainErrorResult, requireTool }, { resultContent }] = await Promise.all([
          import('../../host/connections/tools.ts'),
          import('../../host/content.ts'),
        ]);
        const [connection] = servers.running;
        process.exitCode = 1;
        if (!connection) return;
        const tool = await requireTool(connection, toolName, signal);
        const input = inputFor(tool);
        const server = connection.config.name;
        const name = `${server}/${toolName}`;
        screen.status(name);
        const result = await callServer(connection, tool, input, signal, ({ progress, total, message = '' }) =>
          screen.status(`${name} ${progress}${total ? `/${total}` : ''} ${message}`),
        );
        screen.status('');
        if (flags.json) printJson(result);
        else if (!result.isError) printResult(resultContent(result).text);
        if (result.isError)
          servers.emit({ type: 'finding', server, finding: explainErrorResult(connection.config, result) });
        process.exitCode = result.isError ? 1 : 0;
      });
    });
}
