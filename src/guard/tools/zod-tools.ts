import type { ContentBlock, Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { ToolDefinition } from '../definitions.ts';
import { parseInput } from '../input.ts';
import type { ToolSource } from './source.ts';

/** Under this key, a tool's answer may have content that is no JSON, such as images. It follows the text. */
export const ATTACHED = Symbol('attached');

/** A fixed list of tools whose inputs are Zod schemas. */
export function zodTools<Context>(definitions: ToolDefinition<Context>[]): ToolSource<Context> {
  const byName = new Map(definitions.map((definition) => [definition.name, definition]));
  const tools = definitions.map(describeTool);
  return {
    isFixed: true,
    list: () => tools,
    async call({ name, arguments: input }, { context }, { signal }) {
      const definition = byName.get(name);
      if (!definition) throw new Error(`${name} is not a listed tool.`);
      const answer: { [ATTACHED]?: ContentBlock[] } = await definition.run(
        parseInput(name, definition.input, input),
        context,
        signal,
      );
      const { [ATTACHED]: attached = [], ...result } = answer;
      // Some clients show the model only the text, and others only the structured content.
      return { content: [{ type: 'text', text: JSON.stringify(result) }, ...attached], structuredContent: result };
    },
  };
}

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
