import { type CallToolResult, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { declaresTasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { isReadOnly, scopeAllows, type ToolSource } from '../tools/source.ts';
import { type Capability, jsonBytes, withSafeErrors } from './capability.ts';

export function toolsCapability<Context>(source: ToolSource<Context>): Capability<Context> {
  return (server, requester, tasks) => {
    const { caller } = requester;
    server.registerCapabilities({ tools: {} });

    server.setRequestHandler('tools/list', async ({ params }) => {
      if (params?.cursor) {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid cursor: the tools fit on one page.');
      }
      const tools = await withSafeErrors(requester, async () => source.list(caller));
      return { tools: tools.filter((tool) => scopeAllows(caller.scope, tool)) };
    });

    server.setRequestHandler('tools/call', async ({ params }, context) => {
      const tool = await withSafeErrors(requester, () => requester.findTool(params.name));
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${quote(params.name)}`);
      try {
        if (!scopeAllows(caller.scope, tool))
          throw new EnglishRefusal(`${tool.name} needs the write scope.`, 'forbidden');
        await requester.checkRateLimit?.();
        const { signal, notify } = context.mcpReq;
        const answerWithTask =
          tasks && declaresTasksExtension(context)
            ? (taskId: string) => tasks.create(context, { context: { taskId } })
            : undefined;
        const result = await source.call(params, caller, { signal, notify, bytes: requester.bytes, answerWithTask });
        // A write has happened by now, so its answer must not be refused.
        if (isReadOnly(tool)) requester.reserveAnswer?.(jsonBytes(result));
        // The legacy era takes only an object as structured content, so the SDK wraps any other value.
        return server.projectCallToolResult(result, tool.outputSchema);
      } catch (error) {
        // Nobody waits for the answer to a call that was cancelled.
        if (context.mcpReq.signal.aborted && error === context.mcpReq.signal.reason) throw error;
        if (error instanceof Refusal) return failedCall(error.message, error.kind);
        return failedCall(requester.report(error), 'unexpected');
      }
    });
  };
}

/** The cause lets a host tell a wrong call from a failure of this server, or of a service behind it. */
export function failedCall(text: string, cause: Refusal['kind'] | 'unexpected'): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true, _meta: { 'ringi/cause': cause } };
}
