import type { Client, Tool } from '@modelcontextprotocol/client';
import { isObject, isTooDeep, type JsonObject, MAX_DEPTH } from '../json.ts';
import { needsLegacyTask, offersLegacyTasks } from '../tasks/task-support.ts';

/** One item of a server's list, after any repairs. */
export interface CheckedItem {
  item: JsonObject;
  /** Why it can't be used. */
  error?: string;
  /** A repair that the server's author should know about. */
  warning?: string;
}

/** Repairs the harmless mistakes in a tool's definition, or says why the tool can't be used. */
export async function checkTool(client: Client, tool: JsonObject): Promise<CheckedItem> {
  if (isTooDeep(tool)) return { item: tool, error: `it is nested more than ${MAX_DEPTH} deep` };
  if (needsLegacyTask(client, tool) && !offersLegacyTasks(client))
    return { item: tool, error: 'it runs only as a task, and its server does not declare tasks for tool calls' };
  const schema = tool.inputSchema ?? {};
  if (!isObject(schema) || (schema.type ?? 'object') !== 'object')
    return { item: tool, error: 'its inputSchema does not describe an object' };

  const item = { ...tool, inputSchema: { type: 'object', ...schema } };
  const error = (await hasValidHeaderParameters(client, item as Tool))
    ? undefined
    : 'an x-mcp-header in it is not a unique header name on a string, integer or boolean property';
  const warning = tool.inputSchema === undefined ? 'has no inputSchema, and is taken to need no arguments' : undefined;
  return { item, error, warning };
}

/**
 * The specification has HTTP clients leave out a tool with an invalid `x-mcp-header`. The SDK does not export its
 * check, and runs it only in `listTools`, which `fetchListing` can't use. So this calls `listTools` on a view of the
 * client that answers with this one tool and sends nothing.
 */
async function hasValidHeaderParameters(client: Client, tool: Tool): Promise<boolean> {
  const offline: Client = Object.create(client, { request: { value: async () => ({ tools: [tool] }) } });
  // With a cursor, the SDK neither reads nor writes its cache.
  const { tools } = await offline.listTools({ cursor: '' });
  return tools.length > 0;
}
