import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { PromptDefinition, ResourceTemplateDefinition } from '../definitions.ts';
import { type Capability, handleWithinLimits } from './capability.ts';

/** The specification's limit. */
const MAX_VALUES = 100;

export function completionCapability<Context>(
  prompts: PromptDefinition<Context>[],
  templates: ResourceTemplateDefinition<Context>[],
): Capability<Context> {
  return (server, requester) => {
    server.registerCapabilities({ completions: {} });
    server.setRequestHandler('completion/complete', ({ params: { ref, argument } }) =>
      handleWithinLimits(requester, async () => {
        const isPrompt = ref.type === 'ref/prompt';
        const owner = isPrompt
          ? prompts.find(({ name }) => name === ref.name)
          : templates.find(({ uriTemplate }) => uriTemplate === ref.uri);
        if (!owner)
          throw new EnglishRefusal(`Unknown prompt or template: ${quote(isPrompt ? ref.name : ref.uri)}`, 'not_found');
        const complete = new Map(Object.entries(owner.complete ?? {})).get(argument.name);
        const values = (await complete?.(argument.value, requester.caller.context)) ?? [];
        return { completion: { values: values.slice(0, MAX_VALUES), hasMore: values.length > MAX_VALUES } };
      }),
    );
  };
}
