import type { Command } from 'commander';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';
import type { JsonObject } from '../../client/json.ts';
import { printJson, printResult } from '../output.ts';
import { readStandardInput } from '../standard-input.ts';
import { type HostFlags, hostCommand, timeoutOption, withServers } from './host-command.ts';

export function splitToolName(name: string): { server: string; tool: string } {
  const [, server, tool] = /^([^/]+)\/(.+)$/s.exec(name) ?? [];
  if (!server || !tool) throw new EnglishRefusal('Name the tool as SERVER/TOOL. ringi tools lists them.');
  return { server, tool };
}

/** A long id would be rounded silently, and the call would act on another record. */
function requireExact(key: string, value: unknown): unknown {
  if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
  throw new EnglishRefusal(
    `The number at "${key}" is too long to send exactly. Put it in quotes, if the tool takes a string.`,
  );
}

export async function readArguments(json = '{}'): Promise<JsonObject> {
  const text = json === '-' ? await readStandardInput() : json;
  let input: unknown;
  try {
    input = JSON.parse(text, requireExact);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new EnglishRefusal(
      `The arguments are not JSON: ${(error as Error).message}. Quote them, as '{"name": "value"}'.`,
    );
  }
  const { isObject } = await import('../../client/json.ts');
  if (!isObject(input)) throw new EnglishRefusal(`The arguments must be a JSON object, as '{"name": "value"}'.`);
  return input;
}

export function addCallCommand(program: Command): void {
  hostCommand(program, 'call', 'call one tool yourself, with no model and no question')
    .argument('<server/tool>')
    .argument('[json]', 'its arguments, or - to read them from standard input')
    .option('--json', 'print the whole MCP result as JSON')
    .addOption(timeoutOption())
    .action(async (name: string, json: string | undefined, flags: HostFlags & { json?: boolean }) => {
      const { server, tool: toolName } = splitToolName(name);
      const input = await readArguments(json);
      await withServers(flags, { only: server }, async (servers, { signal, screen }) => {
        const [{ callServer, explainErrorResult, requireTool }, { resultContent }] = await Promise.all([
          import('../../host/connections/tools.ts'),
          import('../../host/content.ts'),
        ]);
        const [connection] = servers.running;
        process.exitCode = 1;
        if (!connection) return;
        const tool = await requireTool(connection, toolName, signal);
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
