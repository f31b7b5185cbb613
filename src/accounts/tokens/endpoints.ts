/** An MCP endpoint. A token works at exactly one. */
export type Endpoint = 'blog' | 'gateway';

export const ENDPOINT_PATHS: Record<Endpoint, string> = { blog: '/api/mcp', gateway: '/api/gateway' };

/** OAuth calls it the resource. */
export function endpointUrl(origin: string, endpoint: Endpoint): string {
  return origin + ENDPOINT_PATHS[endpoint];
}

/** What the endpoint's 401 names, so that an app finds where to sign in. */
export function resourceMetadataUrl(origin: string, endpoint: Endpoint): string {
  return `${origin}/.well-known/oauth-protected-resource${ENDPOINT_PATHS[endpoint]}`;
}

/** The one that is meant where an app or a form names none. */
export function defaultEndpoint(served: Endpoint[]): Endpoint {
  return served.includes('blog') ? 'blog' : 'gateway';
}
