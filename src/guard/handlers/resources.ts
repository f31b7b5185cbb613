import { ResourceNotFoundError, UriTemplate } from '@modelcontextprotocol/server';
import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { ResourceDefinition, ResourceTemplateDefinition } from '../definitions.ts';
import { type Capability, handleWithinLimits } from './capability.ts';

/** Returns a function that finds the template which a URI belongs to, with its variables. */
export function templateMatcher<Context>(
  templates: ResourceTemplateDefinition<Context>[],
): (uri: string) => { template: ResourceTemplateDefinition<Context>; variables: Record<string, string> } {
  const patterns = templates.map((template) => ({ template, pattern: new UriTemplate(template.uriTemplate) }));
  return (uri) => {
    for (const { template, pattern } of patterns) {
      const match = pattern.match(uri);
      if (!match) continue;
      return {
        template,
        variables: Object.fromEntries(Object.entries(match).map(([name, value]) => [name, decode(`${value}`)])),
      };
    }
    throw new ResourceNotFoundError(uri);
  };
}

export function resourcesCapability<Context>(
  resources: ResourceDefinition<Context>[],
  templates: ResourceTemplateDefinition<Context>[],
): Capability<Context> {
  const match = templateMatcher(templates);
  const fixed = resources.map(({ read: _, ...listed }) => listed);
  const resourceTemplates = templates.map(({ name, title, description, uriTemplate, mimeType }) => ({
    name,
    title,
    description,
    uriTemplate,
    mimeType,
  }));

  async function read(uri: string, context: Context): Promise<{ mimeType: string; text: string }> {
    const resource = resources.find((candidate) => candidate.uri === uri);
    if (resource) return { mimeType: resource.mimeType, text: await resource.read(context) };
    const { template, variables } = match(uri);
    return { mimeType: template.mimeType, text: await template.read(variables, context) };
  }

  return (server, requester) => {
    const { context } = requester.caller;
    server.registerCapabilities({ resources: {} });
    server.setRequestHandler('resources/list', ({ params }) =>
      handleWithinLimits(requester, async () => {
        const page = await templates.find(({ list }) => list)?.list?.(params?.cursor, context);
        return { ...page, resources: [...(params?.cursor ? [] : fixed), ...(page?.resources ?? [])] };
      }),
    );
    server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates }));
    server.setRequestHandler('resources/read', ({ params: { uri } }) =>
      handleWithinLimits(requester, async () => ({ contents: [{ uri, ...(await read(uri, context)) }] })),
    );
  };
}

function decode(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    throw new EnglishRefusal(`${quote(value)} is not valid percent-encoding. Write a literal % as %25.`);
  }
}
