import type { CallToolResult, Progress, Tool } from '@modelcontextprotocol/client';
import { shorten } from '../../base/text.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import type { Connection } from '../../client/connection.ts';
import { Failure, type Finding } from '../../client/failures/failure.ts';
import { isTooDeep, type JsonObject, MAX_DEPTH } from '../../client/json.ts';
import { maskSecrets } from '../../client/secrets.ts';
import { resultContent } from '../content.ts';

// The model reads resources through tools, so that a URI that it writes needs consent like any other argument.
const LIST_RESOURCES: Tool = {
  name: 'list_resources',
  description: "Lists this server's resources and URI templates.",
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: true },
};

const READ_RESOURCE: Tool = {
  name: 'read_resource',
  description: "Reads one of this server's resources by its URI.",
  inputSchema: { type: 'object', properties: { uri: { type: 'string' } }, required: ['uri'] },
  annotations: { readOnlyHint: true },
};

function withResourceTools(connection: Connection, own: Tool[]): Tool[] {
  const added = connection.declares('resources') ? [LIST_RESOURCES, READ_RESOURCE] : [];
  return [...own, ...added.filter(({ name }) => connection.offers(name) && !own.some((tool) => tool.name === name))];
}

/** A server's own tools, and the two for resources where it has resources and no tools of those names. */
export async function toolsOf(connection: Connection, signal?: AbortSignal): Promise<Tool[]> {
  return withResourceTools(connection, await connection.listOrLastKnown('tools', signal));
}

/** A server's own hint counts only if the user trusts that server. */
export function isKnownReadOnly({ config }: Connection, tool: Tool): boolean {
  if (tool === LIST_RESOURCES || tool === READ_RESOURCE) return true;
  return config.isTrusted && tool.annotations?.readOnlyHint === true;
}

export async function requireTool(connection: Connection, name: string, signal?: AbortSignal): Promise<Tool> {
  const tools = withResourceTools(connection, await connection.list('tools', signal));
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool;
  const fix = connection.offers(name)
    ? `Its tools are: ${shorten(tools.map((other) => other.name).join(', '), 1000) || 'none'}.`
    : `Its entry in ${connection.config.source} leaves that name out.`;
  throw new Failure('discovery', `${connection.config.name} has no tool ${name}.`, fix);
}

export async function callServer(
  connection: Connection,
  tool: Tool,
  input: JsonObject,
  signal: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<CallToolResult> {
  if (tool === READ_RESOURCE) {
    const { contents } = await connection.readResource(String(input.uri), signal);
    return { content: contents.map((resource) => ({ type: 'resource', resource })) };
  }
  if (tool !== LIST_RESOURCES) {
    const result = await connection.callTool(tool, input, { signal, onProgress });
    if (!isTooDeep(result)) return result;
    const message = `The call ran, but its result is nested more than ${MAX_DEPTH} deep.`;
    throw new Failure('protocol', message, "Report it to the server's author.");
  }
  const listed = [
    ...(await connection.list('resources', signal)),
    ...(await connection.list('resourceTemplates', signal)),
  ];
  const lines = listed.map(
    (item) => `${'uri' in item ? item.uri : item.uriTemplate} - ${item.description ?? item.name}`,
  );
  return { content: [{ type: 'text', text: lines.join('\n') }] };
}

/** An error result shows that the protocol works, so the cause is in the call or behind the server. */
export function explainErrorResult({ secrets }: ServerConfig, result: CallToolResult): Finding {
  const text = shorten(maskSecrets(resultContent(result).text, secrets), 2000);
  // Our own servers name the cause. For others, we look for the phrases with which SDKs refuse arguments.
  const cause = result._meta?.['ringi/cause'];
  const isUpstream = cause
    ? cause === 'upstream'
    : !/invalid (argument|param|input)|validation error|-32602|is required|missing required/i.test(text);
  const failure = isUpstream
    ? new Failure(
        'upstream',
        `MCP works, and the tool reports a failure behind the server:\n${text}`,
        "Do what it says, or check the server's credentials and the service that it uses.",
      )
    : new Failure(
        'tool',
        `The tool refused the call:\n${text}`,
        'Change the arguments. ringi tools --json has its schema.',
      );
  return failure.finding;
}
