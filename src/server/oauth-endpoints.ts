import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { issueTokens, type OAuthServer, registerClient, revokeOwnToken } from '../accounts/oauth/server.ts';
import { defaultEndpoint, ENDPOINT_PATHS, type Endpoint, endpointUrl } from '../accounts/tokens/endpoints.ts';
import { reportUnexpected, statusOfUnexpected } from '../base/log.ts';
import { EnglishRefusal, Refusal } from '../base/refusal.ts';
import { addressOf } from '../guard/http/address.ts';
import type { WebOptions } from '../guard/http/options.ts';
import { logOf } from '../guard/http/request-log.ts';
import { createRateLimit, type RateLimit } from '../guard/rate-limit.ts';
import { limitBody } from '../web/form-body.ts';
import { defaultHeaders } from '../web/headers.ts';

const REGISTRATIONS_AN_HOUR = 30;
const AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'];
const SIGNING_ALGORITHMS = ['RS256', 'PS256', 'ES256', 'EdDSA'];

/** Written out, since better-auth's own also names endpoints that are not served. */
function serverMetadata(issuer: string): object {
  return {
    issuer,
    authorization_endpoint: `${issuer}/admin/authorize`,
    token_endpoint: `${issuer}/oauth2/token`,
    registration_endpoint: `${issuer}/oauth2/register`,
    revocation_endpoint: `${issuer}/oauth2/revoke`,
    scopes_supported: ['read', 'write', 'offline_access'],
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: ['authorization_code', 'refresh_token'],
    token_endpoint_auth_methods_supported: AUTH_METHODS,
    token_endpoint_auth_signing_alg_values_supported: SIGNING_ALGORITHMS,
    revocation_endpoint_auth_methods_supported: AUTH_METHODS,
    revocation_endpoint_auth_signing_alg_values_supported: SIGNING_ALGORITHMS,
    code_challenge_methods_supported: ['S256'],
    authorization_response_iss_parameter_supported: true,
    client_id_metadata_document_supported: true,
  };
}

function resourceMetadata(issuer: string, endpoint: Endpoint): object {
  return {
    resource: endpointUrl(issuer, endpoint),
    authorization_servers: [issuer],
    scopes_supported: ['read', 'write'],
    bearer_methods_supported: ['header'],
  };
}

function discoveryRoutes({ publicUrl: { origin }, endpoints }: OAuthServer): Hono {
  const routes = new Hono().use('/.well-known/*', cors());
  for (const endpoint of endpoints) {
    const path = ENDPOINT_PATHS[endpoint];
    // Clients put the endpoint's path after the well-known name, before it, or nowhere.
    const placesOf = (name: string): string[] => [
      `/.well-known/${name}${path}`,
      `${path}/.well-known/${name}`,
      ...(endpoint === defaultEndpoint(endpoints) ? [`/.well-known/${name}`] : []),
    ];
    routes
      .use(`${path}/.well-known/*`, cors())
      .on('GET', placesOf('oauth-protected-resource'), (c) => c.json(resourceMetadata(origin, endpoint)))
      .on('GET', ['oauth-authorization-server', 'openid-configuration'].flatMap(placesOf), (c) =>
        c.json(serverMetadata(origin)),
      );
  }
  return routes;
}

async function formOf(c: Context): Promise<URLSearchParams> {
  return new URLSearchParams(await c.req.text());
}

/** Discovery, registration and tokens. They take no cookie, so any page may call them. */
export function oauthEndpoints(server: OAuthServer, { rateLimit, trustedHops, shared, log }: WebOptions): Hono {
  const limitedBy =
    (limit: RateLimit): MiddlewareHandler =>
    async (c, next) => {
      const wait = await limit.take(addressOf(c, trustedHops));
      if (!wait) return next();
      const answer = {
        error: 'temporarily_unavailable',
        error_description: `Too many requests. Try again in ${wait} s.`,
      };
      return c.json(answer, 429, { 'Retry-After': String(wait) });
    };

  return new Hono()
    .route('/', discoveryRoutes(server))
    .use(
      '/oauth2/*',
      cors(),
      defaultHeaders({ 'Cache-Control': 'no-store' }),
      limitedBy(createRateLimit(rateLimit, { name: 'oauth', shared })),
      limitBody(16 * 1024, () => new EnglishRefusal('A request may be at most 16 KB.', 'too_large')),
    )
    .post(
      '/oauth2/register',
      limitedBy(createRateLimit(REGISTRATIONS_AN_HOUR, { name: 'register', seconds: 3600, shared })),
      async (c) => {
        const metadata = await c.req.json().catch(() => undefined);
        if (!metadata) throw new EnglishRefusal('Send a JSON object.');
        return registerClient(server, metadata);
      },
    )
    .post('/oauth2/token', async (c) => issueTokens(server, await formOf(c), c.req.header('authorization')))
    .post('/oauth2/revoke', async (c) => revokeOwnToken(server, await formOf(c), c.req.header('authorization')))
    .onError((error, c) => {
      if (!(error instanceof Refusal))
        return c.json(
          { error: 'server_error', error_description: reportUnexpected(logOf(c, log), error) },
          statusOfUnexpected(error),
        );
      const invalid = c.req.path.endsWith('register') ? 'invalid_client_metadata' : 'invalid_request';
      return c.json(
        { error: error.kind === 'forbidden' ? 'invalid_grant' : invalid, error_description: error.message },
        400,
      );
    });
}
