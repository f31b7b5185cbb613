import type { Hono } from 'hono';
import { authenticateToken } from '../../accounts/tokens/authentication.ts';
import { resourceMetadataUrl } from '../../accounts/tokens/endpoints.ts';
import { SCHEDULE } from '../../audit/actor.ts';
import { createHttpEndpoint } from '../../guard/endpoint/endpoint.ts';
import { endpointRoutes } from '../../guard/http/node-adapter.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { watchArticles } from '../articles/watching.ts';
import type { Blog } from '../blog.ts';
import { articleUri } from './resources.ts';
import { blogServer } from './server.ts';

export function mcpEndpoint(
  blog: Blog,
  web: WebOptions,
  { closing, hasOAuth }: { closing: AbortSignal; hasOAuth: boolean },
): Hono {
  const { origin } = web.publicUrl;
  const endpoint = createHttpEndpoint(blogServer, {
    ...web,
    closing,
    resourceMetadataUrl: hasOAuth ? resourceMetadataUrl(origin, 'blog') : undefined,
    watchResources: (changed) => void watchArticles(blog, SCHEDULE, closing, (ids) => changed(ids.map(articleUri))),
    async authenticate(token) {
      const agent = await authenticateToken(blog, token, 'blog', origin);
      if (!agent) return undefined;
      const context = { blog, agent, origin, closing };
      return { key: `token ${agent.tokenId}`, scope: agent.scope, context };
    },
  });
  return endpointRoutes(endpoint);
}
