import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { sessionServer } from './host.ts';
import { serveOnLoopback } from './http.ts';

const sendJson = (response, value, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

/**
 * An authorization server that lets everyone in. `metadata`, `registration` and `tokens` are laid over those responses.
 * `granted` has the scope of each token: the one asked for, unless `tokens` names another.
 */
export async function startIssuer(given = {}) {
  const issuer = {
    registrations: 0,
    access: new Map(),
    refresh: new Map(),
    granted: new Map(),
    headers: [],
    issued: 0,
    metadata: {},
    registration: {},
    tokens: {},
    error: {},
    registered: [],
    ...given,
  };
  let asked = {};
  const { origin } = await serveOnLoopback(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, origin);
    const body = await text(request);
    issuer.headers.push(request.headers);
    if (pathname === '/register') {
      issuer.registered.push(JSON.parse(body));
      return sendJson(
        response,
        { ...JSON.parse(body), client_id: `client${++issuer.registrations}`, ...issuer.registration },
        201,
      );
    }
    if (pathname === '/authorize') {
      asked = Object.fromEntries(searchParams);
      return response.writeHead(302, { location: `${asked.redirect_uri}?code=c&state=${asked.state}` }).end();
    }
    if (pathname !== '/token') {
      if (!issuer.metadata) return response.writeHead(404).end();
      const endpoints = {
        authorization_endpoint: issuer.page ?? `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
      };
      return sendJson(response, {
        issuer: origin,
        ...endpoints,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...issuer.metadata,
      });
    }
    const { code_verifier = '', refresh_token, resource } = Object.fromEntries(new URLSearchParams(body));
    const isProven = createHash('sha256').update(code_verifier).digest('base64url') === asked.code_challenge;
    if (!isProven && !issuer.refresh.delete(refresh_token))
      return sendJson(response, { error: 'invalid_grant', ...issuer.error }, 400);
    const number = ++issuer.issued;
    issuer.access.set(`Bearer a${number}`, resource);
    issuer.granted.set(`Bearer a${number}`, issuer.tokens.scope ?? asked.scope ?? '');
    issuer.refresh.set(`r${number}`, resource);
    sendJson(response, {
      access_token: `a${number}`,
      refresh_token: `r${number}`,
      token_type: 'Bearer',
      ...issuer.tokens,
    });
  });
  return Object.assign(issuer, { origin });
}

/** An MCP server that takes only the tokens that its issuer gave for it. A call needs the scope `needs`, if that is set. */
export async function startResource(issuer, given = {}) {
  const server = await sessionServer(({ method }, response, { url, headers }) => {
    if (url.startsWith('/.well-known'))
      return sendJson(response, {
        resource: server.url,
        authorization_servers: [server.issuer.origin],
        ...server.metadata,
      });
    const refuse = (status, challenge) => response.writeHead(status, { 'www-authenticate': challenge }).end();
    if (server.issuer.access.get(headers.authorization) !== server.url) return refuse(401, server.challenge);
    const lacksScope =
      server.needs && !server.issuer.granted.get(headers.authorization).split(' ').includes(server.needs);
    return (
      method === 'tools/call' && lacksScope && refuse(403, `Bearer error="insufficient_scope", scope="${server.needs}"`)
    );
  });
  return Object.assign(server, { issuer, metadata: {}, challenge: 'Bearer', needs: '' }, given);
}
