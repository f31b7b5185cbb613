import { ResourceNotFoundError, UriTemplate } from '@modelcontextprotocol/server';
import { Refusal } from '../base/refusal.ts';
import { quote } from '../base/text.ts';
import type { ResourceDefinition, ResourceTemplateDefinition } from './definitions.ts';
import { answer, type Feature } from './feature.ts';

export function resourcesFeature<Context>(
  resources: ResourceDefinition<Context>[],
  templates: ResourceTemplateDefinition<Context>[],
): Feature<Context> {
  const matchers = templates.map((template) => ({ template, pattern: new UriTemplate(template.uriTemplate) }));

  async function read(uri: string, context: Context): Promise<{ mimeType: string; text: string }> {
    const resource = resources.find((candidate) => candidate.uri === uri);
    if (resource) return { mimeType: resource.mimeType, text: await resource.read(context) };
    for (const { template, pattern } of matchers) {
      const match = pattern.match(uri);
      if (!match) continue;
      const variables = Object.fromEntries(Object.entries(match).map(([name, value]) => [name, decode(`${value}`)]));
      return { mimeType: template.mimeType, text: await template.read(variables, context) };
    }
    throw new ResourceNotFoundError(uri);
  }

  return (server, exchange) => {
    server.registerCapabilities({ resources: {} });
    server.setRequestHandler('resources/list', () => ({
      resources: resources.map(({ read: _, ...listed }) => listed),
    }));
    server.setRequestHandler('resources/templates/list', () => ({
      resourceTemplates: templates.map(({ read: _, ...listed }) => listed),
    }));
    server.setRequestHandler('resources/read', ({ params: { uri } }) =>
      answer(exchange, async () => ({ contents: [{ uri, ...(await read(uri, exchange.caller.context)) }] })),
    );
  };
}

function decode(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    throw new Refusal(`${quote(value)} is not valid percent-encoding. Write a literal % as %25.`);
  }
}
