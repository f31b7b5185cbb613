import type { CallToolRequestParams, CallToolResult, ServerContext, Tool } from '@modelcontextprotocol/server';
import type { DetailedTask } from '@modelcontextprotocol/server/ext/tasks';
import type { Caller, Scope } from '../caller.ts';

export interface ToolRequest extends Pick<ServerContext['mcpReq'], 'signal' | 'notify'> {
  /** The message as it arrived over HTTP, before its numbers became floats. */
  bytes?: Uint8Array;
  /** Makes the result that points to a task. Present if the source has `tasks` and the caller declares them. */
  answerWithTask?(taskId: string): Promise<CallToolResult>;
}

/** The tasks with which a source answers calls. To anyone but its owner, a task does not exist. */
export interface TaskSource<Context> {
  get(taskId: string, caller: Caller<Context>): Promise<DetailedTask | undefined>;
  /** Returns whether the task exists. */
  cancel(taskId: string, caller: Caller<Context>): Promise<boolean>;
}

/** Where a server's tools come from. The guard checks the scope and the limits, and hides unexpected errors. */
export interface ToolSource<Context> {
  /**
   * The tools that exist for this caller, whatever its scope. Asked once for each `tools/list`.
   * A `read` caller may see and call only those with `readOnlyHint`, so set that only where it can be trusted.
   */
  list(caller: Caller<Context>): Tool[] | Promise<Tool[]>;
  /** Asked once for each `tools/call`. Without it, the tool is looked up in `list`. */
  find?(name: string, caller: Caller<Context>): Promise<Tool | undefined>;
  /** Runs a listed tool. It has to check the arguments itself. A thrown `Refusal` becomes a result with `isError`. */
  call(params: CallToolRequestParams, caller: Caller<Context>, request: ToolRequest): Promise<CallToolResult>;
  tasks?: TaskSource<Context>;
  /** The list stays the same until a restart, so clients may cache it. */
  isFixed?: boolean;
}

export async function findTool<Context>(
  source: ToolSource<Context>,
  caller: Caller<Context>,
  name: string,
): Promise<Tool | undefined> {
  if (source.find) return source.find(name, caller);
  const tools = await source.list(caller);
  return tools.find((tool) => tool.name === name);
}

/** A tool that doesn't say counts as one that writes. */
export function isReadOnly(tool: Tool): boolean {
  return tool.annotations?.readOnlyHint === true;
}

export function scopeAllows(scope: Scope, tool: Tool): boolean {
  return scope === 'write' || isReadOnly(tool);
}
