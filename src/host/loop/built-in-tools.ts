import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { oneLine, shorten } from '../../base/text.ts';
import { type Content, plain } from '../content.ts';
import type { Part } from '../conversation/parts.ts';
import type { OfferedTool } from '../models/model.ts';
import { adaptSchema } from '../models/tool-schema.ts';
import type { Host } from './host.ts';

/** A tool that the host answers itself. It reaches no server, so it needs no consent. */
export interface BuiltInTool extends OfferedTool {
  run(input: unknown, maxTokens: number): Content | Part;
}

function builtInTool<Input extends z.ZodObject>(
  name: string,
  description: string,
  input: Input,
  run: (given: z.output<Input>, maxTokens: number) => Content | Part,
): BuiltInTool {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    description,
    schema,
    run(given, maxTokens) {
      const parsed = input.safeParse(given);
      if (!parsed.success) throw new EnglishRefusal(z.prettifyError(parsed.error));
      return run(parsed.data, maxTokens);
    },
  };
}

/** `read_more` is there before any result needs it, since a new tool would void the provider's cache. */
export function builtInTools({ model, catalog, conversation }: Host): BuiltInTool[] {
  const servers = [...new Set(catalog.all.map(({ connection }) => connection.config.name))];
  const search = builtInTool(
    'search_tools',
    `Finds tools by keywords, and makes them callable. There are ${catalog.all.length} tools, too many to list, on these servers: ${servers.join(', ')}. Search before you conclude that something can't be done.`,
    z.object({ query: z.string().max(500).describe('A few words that the name or description would hold.') }),
    ({ query }) => {
      const matches = catalog.search(query);
      conversation.add({ foundTools: [...new Set([...matches.map(({ name }) => name), ...conversation.foundTools])] });
      const lines = matches.map(({ name, description }) => `${name}: ${shorten(oneLine(description), 200)}`);
      return plain(lines.join('\n') || 'No tool matches. Try other words, in English too.');
    },
  );
  const readMore = builtInTool(
    'read_more',
    'Reads on in a result that was too long to return at once, or reads again what was taken out of the conversation. Call it only with the numbers that such a note gives.',
    z.object({ result: z.number().min(1), offset: z.number().min(0).default(0) }),
    (place, maxTokens) => conversation.part(place, maxTokens),
  );
  // With nothing to read, a model that takes no tools at all can still be used.
  const mayHaveResults = catalog.all.length > 0 || conversation.results.length > 0;
  return [...(catalog.needsSearch ? [search] : []), ...(mayHaveResults ? [readMore] : [])].map((tool) => {
    const { schema, note } = adaptSchema(tool.schema, model.choice.provider);
    return { ...tool, schema, description: tool.description + note };
  });
}
