import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { oneLine, shorten } from '../../base/text.ts';
import type { OfferedTool } from '../models/model.ts';
import type { Catalog } from './catalog.ts';
import type { Conversation } from './conversation.ts';

/** Answered by the host from what it holds. No server is reached, so none needs consent. */
export interface OwnTool extends OfferedTool {
  run(input: unknown): string;
}

function ownTool<Input extends z.ZodObject>(
  name: string,
  description: string,
  input: Input,
  run: (given: z.output<Input>) => string,
): OwnTool {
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
export function ownTools(catalog: Catalog, conversation: Conversation): OwnTool[] {
  const servers = [...new Set(catalog.all.map(({ connection }) => connection.config.name))];
  const search = ownTool(
    'search_tools',
    `Finds tools by keywords, and makes them callable. There are ${catalog.all.length} tools, too many to list, on these servers: ${servers.join(', ')}. Search before you conclude that something can't be done.`,
    z.object({ query: z.string().max(500).describe('A few words that the name or description would hold.') }),
    ({ query }) =>
      catalog
        .search(query)
        .map(({ name, description }) => `${name}: ${shorten(oneLine(description), 200)}`)
        .join('\n') || 'No tool matches. Try other words, in English too.',
  );
  const readMore = ownTool(
    'read_more',
    'Reads on in a result that was too long to give whole. The end of each part says what to pass.',
    z.object({ result: z.number().min(1), offset: z.number().min(0) }),
    ({ result, offset }) => conversation.part(result, offset),
  );
  return [...(catalog.needsSearch ? [search] : []), ...(conversation.hasLongResult ? [readMore] : [])];
}
