import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { oneLine, shorten } from '../../base/text.ts';
import type { OfferedTool } from '../models/model.ts';
import type { Catalog } from './catalog.ts';
import type { Conversation } from './conversation.ts';

/** A tool that the host answers itself. It reaches no server, so it needs no consent. */
export interface BuiltInTool extends OfferedTool {
  run(input: unknown): string;
}

function builtInTool<Input extends z.ZodObject>(
  name: string,
  description: string,
  input: Input,
  run: (given: z.output<Input>) => string,
): BuiltInTool {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    description,
    schema,
    run(given) {
      const parsed = input.safeParse(given);
      if (!parsed.success) throw new EnglishRefusal(z.prettifyError(parsed.error));
      return run(parsed.data);
    },
  };
}

/** Each is offered only while it has a use. */
export function builtInTools(catalog: Catalog, conversation: Conversation): BuiltInTool[] {
  const servers = [...new Set(catalog.all.map(({ connection }) => connection.config.name))];
  const search = builtInTool(
    'search_tools',
    `Finds tools by keywords, and makes them callable. There are ${catalog.all.length} tools, too many to list, on these servers: ${servers.join(', ')}. Search before you conclude that something can't be done.`,
    z.object({ query: z.string().max(500).describe('A few words that the name or description would hold.') }),
    ({ query }) =>
      catalog
        .search(query)
        .map(({ name, description }) => `${name}: ${shorten(oneLine(description), 200)}`)
        .join('\n') || 'No tool matches. Try other words, in English too.',
  );
  const readMore = builtInTool(
    'read_more',
    'Reads the next part of a result that was too long to return at once. The end of each part says what to pass.',
    z.object({ result: z.number().min(1), offset: z.number().min(0) }),
    ({ result, offset }) => conversation.part(result, offset),
  );
  return [...(catalog.needsSearch ? [search] : []), ...(conversation.hasLongResult ? [readMore] : [])];
}
