import { McpServer, Server, type ServerOptions } from '@modelcontextprotocol/server';
import { VERSION } from '../../base/package.ts';
import type { ServerDefinition } from '../definitions.ts';
import type { Requester } from './capability.ts';
import { completionCapability } from './completion.ts';
import { promptsCapability } from './prompts.ts';
import { resourcesCapability } from './resources.ts';
import { tasksExtension } from './tasks.ts';
import { toolsCapability } from './tools.ts';

// Private, because what a caller may list depends on its token.
const FIXED_UNTIL_RESTART = { ttlMs: 5 * 60_000, cacheScope: 'private' } as const;
const CACHE_HINTS: ServerOptions['cacheHints'] = {
  'server/discover': FIXED_UNTIL_RESTART,
  'prompts/list': FIXED_UNTIL_RESTART,
  'resources/templates/list': FIXED_UNTIL_RESTART,
};

/**
 * The SDK wants a new server for every HTTP request. This uses its low-level one, because `McpServer` builds
 * the schemas again each time and hands the message of any thrown error to the model.
 */
export function serverFactory<Context>(
  definition: ServerDefinition<Context>,
): (requester: Requester<Context>) => Server {
  const { name, title, instructions, tools, resources = [], resourceTemplates = [], prompts = [] } = definition;
  const capabilities = [toolsCapability(tools)];
  if (resources.length || resourceTemplates.length)
    capabilities.push(resourcesCapability(resources, resourceTemplates));
  if (prompts.length) capabilities.push(promptsCapability(prompts));
  const hasCompletions = [...prompts, ...resourceTemplates].some(({ complete }) => complete);
  if (hasCompletions) capabilities.push(completionCapability(prompts, resourceTemplates));
  const cacheHints = tools.isFixed ? { ...CACHE_HINTS, 'tools/list': FIXED_UNTIL_RESTART } : CACHE_HINTS;

  return (requester) => {
    const identity = { name, title, version: VERSION };
    const options = { instructions: typeof instructions === 'string' ? instructions : instructions(), cacheHints };
    const tasks = tools.tasks && !requester.isPlainCall ? tasksExtension(tools.tasks, requester) : undefined;
    // Only `McpServer` installs extensions.
    const server = tasks
      ? new McpServer(identity, { ...options, extensions: [tasks] }).server
      : new Server(identity, options);
    for (const addCapability of capabilities) addCapability(server, requester, tasks);
    return server;
  };
}
