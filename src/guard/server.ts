import { Server, type ServerOptions } from '@modelcontextprotocol/server';
import { VERSION } from '../base/package.ts';
import { completionFeature } from './completion.ts';
import type { ServerDefinition } from './definitions.ts';
import type { Exchange } from './feature.ts';
import { promptsFeature } from './prompts.ts';
import { resourcesFeature } from './resources.ts';
import { toolsFeature } from './tools.ts';

// Private, because what a caller may list depends on its token.
const FIXED_UNTIL_RESTART = { ttlMs: 5 * 60_000, cacheScope: 'private' } as const;
const CACHE_HINTS: ServerOptions['cacheHints'] = {
  'server/discover': FIXED_UNTIL_RESTART,
  'tools/list': FIXED_UNTIL_RESTART,
  'prompts/list': FIXED_UNTIL_RESTART,
  'resources/templates/list': FIXED_UNTIL_RESTART,
};

/**
 * The SDK wants a new server for every HTTP request. This uses its low-level one, because `McpServer` builds
 * the schemas again each time and hands the message of any thrown error to the model.
 */
export function serverFactory<Context>(definition: ServerDefinition<Context>): (exchange: Exchange<Context>) => Server {
  const { name, title, instructions, tools, resources = [], resourceTemplates = [], prompts = [] } = definition;
  const features = [toolsFeature(tools)];
  if (resources.length || resourceTemplates.length) features.push(resourcesFeature(resources, resourceTemplates));
  if (prompts.length) features.push(promptsFeature(prompts));
  if ([...prompts, ...resourceTemplates].some(({ complete }) => complete))
    features.push(completionFeature(prompts, resourceTemplates));

  return (exchange) => {
    const server = new Server({ name, title, version: VERSION }, { instructions, cacheHints: CACHE_HINTS });
    for (const addFeature of features) addFeature(server, exchange);
    return server;
  };
}
