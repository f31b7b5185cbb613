import type { Prompt } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { PromptDefinition } from '../definitions.ts';
import { parseInput } from '../input.ts';
import { type Capability, handleWithinLimits } from './capability.ts';

function describePrompt<Context>({ name, title, description, input }: PromptDefinition<Context>): Prompt {
  const fields: [string, z.ZodType][] = Object.entries(input.shape);
  return {
    name,
    title,
    description,
    arguments: fields.map(([field, schema]) => ({
      name: field,
      description: schema.description,
      required: !schema.safeParse(undefined).success,
    })),
  };
}

export function promptsCapability<Context>(prompts: PromptDefinition<Context>[]): Capability<Context> {
  const listing = prompts.map(describePrompt);

  return (server, requester) => {
    server.registerCapabilities({ prompts: {} });
    server.setRequestHandler('prompts/list', () => ({ prompts: listing }));
    server.setRequestHandler('prompts/get', ({ params }) =>
      handleWithinLimits(requester, async () => {
        const prompt = prompts.find(({ name }) => name === params.name);
        if (!prompt) throw new EnglishRefusal(`Unknown prompt: ${quote(params.name)}`, 'not_found');
        const input = parseInput(prompt.name, prompt.input, params.arguments);
        const text = await prompt.write(input, requester.caller.context);
        return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
      }),
    );
  };
}
