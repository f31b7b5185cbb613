import { createHttpEndpoint, type WebOptions } from '../../guard/http.ts';
import { authenticateToken } from '../core/authentication.ts';
import type { Blog } from '../core/blog.ts';
import { followChanges } from '../core/following.ts';
import type { ToolContext } from './context.ts';
import { articleUri } from './resources.ts';
import { blogServer } from './server.ts';

export function mcpEndpoint(
  blog: Blog,
  web: WebOptions,
  closing: AbortSignal,
): ReturnType<typeof createHttpEndpoint<ToolContext>> {
  return createHttpEndpoint(blogServer, {
    ...web,
    closing,
    watchResources: (changed) => void followChanges(blog, closing, (ids) => changed(ids.map(articleUri))),
    async authenticate(token) {
      const agent = await authenticateToken(blog, token);
      if (!agent) return undefined;
      const context = { blog, agent, origin: web.publicUrl.origin, closing };
      return { key: `token ${agent.tokenId}`, scope: agent.scope, context };
    },
  });
}
