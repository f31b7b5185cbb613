import type { CallToolResult, Progress, Tool } from '@modelcontextprotocol/client';
import { shorten } from '../../base/text.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import type { Connection } from '../../client/connection.ts';
import { errorFinding, Failure, type Finding } from '../../client/failures/failure.ts';
import { TELL_THE_AUTHOR } from '../../client/failures/fixes.ts';
import { isObject, isTooDeep, type JsonObject, MAX_DEPTH } from '../../client/json.ts';
import { APPROVAL_META_KEY } from '../../client/ringi-gateway.ts';
import { maskSecrets } from '../../client/secrets.ts';
import { resultContent } from '../content.ts';
import { causeOf } from './error-causes.ts';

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
    : `Its entry in ${connection.config.source}, or a setting of that file's app, leaves that name out.`;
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
    throw new Failure('protocol', message, TELL_THE_AUTHOR);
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

/** The gateway answers a call that it holds with an error result, whose text is written for a model. */
function explainHeldCall(approval: unknown, secrets: string[]): Finding | undefined {
  if (!isObject(approval) || approval.state !== 'pending' || typeof approval.review_url !== 'string') return undefined;
  const url = shorten(maskSecrets(approval.review_url, secrets), 2000);
  const fix = 'Have it approved there. It then runs by itself, and the same call again gets its result.';
  return errorFinding('tool', `The call has not run. It waits for a person's approval at:\n${url}`, fix);
}

/** An error result shows that the protocol works, so the cause is in the call or behind the server. */
export function explainErrorResult({ secrets }: ServerConfig, result: CallToolResult): Finding {
  const held = explainHeldCall(result._meta?.[APPROVAL_META_KEY], secrets);
  if (held) return held;
  const text = shorten(maskSecrets(resultContent(result).text, secrets), 2000);
  const { layer, headline, fix } = causeOf(text, result._meta?.['ringi/cause']);
  return errorFinding(layer, `${headline}:\n${text}`, fix);
}
