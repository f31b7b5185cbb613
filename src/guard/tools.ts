import { type CallToolResult, ProtocolError, ProtocolErrorCode, type Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { EnglishRefusal, Refusal } from '../base/refusal.ts';
import { quote } from '../base/text.ts';
import { scopeAllows, type ToolDefinition } from './definitions.ts';
import type { Feature } from './feature.ts';
import { parseInput } from './input.ts';

function describeTool<Context>({ name, title, description, input, hints }: ToolDefinition<Context>): Tool {
  // 2020-12 is MCP's default dialect, and some clients' validators reject a `$schema` that names it.
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as Tool['inputSchema'],
    annotations: {
      title,
      readOnlyHint: hints.readOnly,
      destructiveHint: hints.destructive,
      idempotentHint: hints.idempotent,
      openWorldHint: hints.openWorld,
    },
  };
}

export function toolsFeature<Context>(tools: ToolDefinition<Context>[]): Feature<Context> {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const listings = {
    read: tools.filter((tool) => scopeAllows('read', tool)).map(describeTool),
    write: tools.map(describeTool),
  };

  return (server, { caller, admit, holdAnswer, report }) => {
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler('tools/list', ({ params }) => {
      if (params?.cursor) {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid cursor: the tools fit on one page.');
      }
      return { tools: listings[caller.scope] };
    });
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }): Promise<CallToolResult> => {
      const tool = byName.get(params.name);
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${quote(params.name)}`);
      try {
        if (!scopeAllows(caller.scope, tool))
          throw new EnglishRefusal(`${tool.name} needs the write scope.`, 'forbidden');
        await admit();
        const result = await tool.run(
          parseInput(tool.name, tool.input, params.arguments),
          caller.context,
          mcpReq.signal,
        );
        const text = JSON.stringify(result);
        // A write has happened by now, so its answer must not be refused.
        if (tool.hints.readOnly) holdAnswer?.(2 * Buffer.byteLength(text));
        // Some clients show the model only the text, and others only the structured half.
        return { content: [{ type: 'text', text }], structuredContent: result };
      } catch (error) {
        const text = error instanceof Refusal ? error.message : report(error);
        // Lets a host tell a failure behind this server from one of the call.
        const _meta = { 'ringi/cause': error instanceof Refusal ? error.kind : 'unexpected' };
        return { content: [{ type: 'text', text }], isError: true, _meta };
      }
    });
  };
}
