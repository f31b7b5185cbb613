import { type Context, type Env, type Handler, Hono } from 'hono';
import { lazyAuth } from '../accounts/better-auth.ts';
import type { CompanySettings } from '../accounts/company/settings.ts';
import { createSessions, personFor } from '../accounts/sessions.ts';
import { ENDPOINT_PATHS, type Endpoint } from '../accounts/tokens/endpoints.ts';
import type { Demo, SignedIn } from '../admin/layout/context.ts';
import type { Person } from '../audit/actor.ts';
import { reportUnexpected } from '../base/log.ts';
import type { Blog } from '../blog/blog.ts';
import { publicSite } from '../blog/site/routes.tsx';
import { viewCounter } from '../blog/site/serving/count-views.ts';
import { createPageCache, type PageCache } from '../blog/site/serving/page-cache.ts';
import { sharedPreviews } from '../blog/site/shared-preview.tsx';
import { uploadRoute } from '../blog/tools/upload-route.tsx';
import { Tally } from '../blog/views/tally.ts';
import { checkHealth } from '../db/health.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { isPipelined, oneRequestAtATime } from '../guard/http/node-adapter.ts';
import type { WebOptions } from '../guard/http/options.ts';
import { isLoopback, isOwnHost } from '../guard/http/origin.ts';
import { logOf, logRequests } from '../guard/http/request-log.ts';
import { assetRoutes } from '../web/assets.ts';
import { pageHeaders } from '../web/headers.ts';
import { noPublicSite } from './no-public-site.tsx';
import { oauthEndpoints } from './oauth-endpoints.ts';

/** Loads routes at their first visit, so that readers are served sooner after a start. */
function lazily<Bound extends Env>(path: string, load: () => Promise<Hono<Bound>>): Handler {
  let loaded: Promise<Hono> | undefined;
  return async (c) => {
    loaded ??= load().then((routes) => new Hono({ strict: false }).route(path, routes));
    return (await loaded).fetch(c.req.raw, c.env);
  };
}

async function refuseHost(c: Context, { origin }: URL): Promise<Response> {
  return c.text(`This server is at ${origin}. To serve it under another name, start it with --url.`, 403);
}

export interface AppOptions {
  /** What is served. By default, the blog alone. */
  endpoints?: Endpoint[];
  company?: CompanySettings;
  /** Answers at the endpoint `gateway`. */
  gateway?: Gateway;
  /** Gets the views of articles. Whoever passes it stores them. */
  tally?: Tally;
  demo?: Demo;
}

export function createApp(
  blog: Blog,
  web: WebOptions,
  closing: AbortSignal,
  { endpoints = ['blog'], company, gateway, tally = new Tally(), demo }: AppOptions = {},
): Hono {
  const { publicUrl, log } = web;
  const authOptions = { publicUrl, endpoints, cookiePrefix: demo && `ringi-demo-${publicUrl.port}`, log };
  const auth = lazyAuth(blog, authOptions);
  const sessions = createSessions(blog, auth, log, company);
  // The specification allows OAuth only over HTTPS or on loopback.
  const oauth =
    publicUrl.protocol === 'https:' || isLoopback(publicUrl) ? { ...authOptions, accounts: blog, auth } : undefined;
  const mcpOptions = { closing, hasOAuth: !!oauth };
  const mcp = async () => (await import('../blog/tools/endpoint.ts')).mcpEndpoint(blog, web, mcpOptions);
  async function admin(): Promise<Hono<SignedIn>> {
    const gatewayPages = gateway && (await import('../admin/gateway/pages.tsx')).gatewayPages(gateway);
    const { adminSite } = await import('../admin/routes.tsx');
    return adminSite(blog, web, { sessions, oauth, endpoints, gateway: gatewayPages, demo });
  }

  async function personOf(headers: Headers): Promise<Person | undefined> {
    const admin = await sessions.adminOf(headers);
    return admin && personFor(admin);
  }

  const mcpRoutes = new Hono();
  if (endpoints.includes('blog')) mcpRoutes.all(ENDPOINT_PATHS.blog, lazily(ENDPOINT_PATHS.blog, mcp));
  if (gateway) {
    const load = async () => (await import('../gateway/tools/endpoint.ts')).gatewayEndpoint(gateway, web, mcpOptions);
    mcpRoutes.all(ENDPOINT_PATHS.gateway, lazily(ENDPOINT_PATHS.gateway, load));
  }

  const pages = createPageCache(blog.publicVersion, viewCounter(tally, publicUrl));
  const publicRoutes = endpoints.includes('blog')
    ? new Hono()
        .route('/uploads', uploadRoute(blog, web))
        .route('/previews', sharedPreviews(blog, web))
        .route('/', publicSite(blog, web, pages, personOf))
    : noPublicSite(log);

  const routes = new Hono({ strict: false })
    .use(logRequests(log, (path) => path.replace(/^(\/+(?:uploads|previews|images|admin\/images)\/+)[^/]+/, '$1***')))
    .route('/', mcpRoutes)
    .use(oneRequestAtATime)
    .use(pageHeaders)
    // Ahead of the Host check, since load balancers ask by address.
    .get('/healthz', (c) =>
      checkHealth(blog).then(
        () => c.json({ ok: true }),
        (error) => c.json({ ok: false, error: reportUnexpected(logOf(c, log), error) }, 503),
      ),
    )
    .use((c, next) => (isOwnHost(c.req.raw, publicUrl) ? next() : refuseHost(c, publicUrl)))
    .route('/', assetRoutes)
    .route('/', oauth ? oauthEndpoints(oauth, web) : new Hono())
    .all('/admin/*', lazily('/admin', admin))
    .route('/', publicRoutes);
  return behindPageCache(pages, publicUrl, routes);
}

/**
 * Sends a cached page before routing, as a caching proxy would, since the routes and their middleware cost as much as
 * sending it. A request that they would refuse or hold back is left to them.
 */
function behindPageCache(pages: PageCache, publicUrl: URL, routes: Hono): Hono {
  return new Hono({ strict: false }).all('*', (c) => {
    const mayBeSentNow = isOwnHost(c.req.raw, publicUrl) && !isPipelined(c);
    return (mayBeSentNow && pages.sendIfReady(c)) || routes.fetch(c.req.raw, c.env);
  });
}
