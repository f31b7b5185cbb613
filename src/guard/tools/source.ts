import type { CallToolRequestParams, CallToolResult, ServerContext, Tool } from '@modelcontextprotocol/server';
import type { Caller, Scope } from '../caller.ts';

/** Where a server's tools come from. The guard checks the scope and the limits, and hides unexpected errors. */
export interface ToolSource<Context> {
  /**
   * The tools that exist for this caller, whatever its scope. Asked once for each `tools/list` and `tools/call`.
   * A `read` caller may see and call only those with `readOnlyHint`, so set that only where it can be trusted.
   */
  list(caller: Caller<Context>): Tool[] | Promise<Tool[]>;
  /** Runs a listed tool. It has to check the arguments itself. A thrown `Refusal` becomes a result with `isError`. */
  call(
    params: CallToolRequestParams,
    caller: Caller<Context>,
    request: Pick<ServerContext['mcpReq'], 'signal' | 'notify'>,
  ): Promise<CallToolResult>;
  /** The list stays the same until a restart, so clients may cache it. */
  isFixed?: boolean;
}

export async function findTool<Context>(
  source: ToolSource<Context>,
  caller: Caller<Context>,
  name: string,
): Promise<Tool | undefined> {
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
