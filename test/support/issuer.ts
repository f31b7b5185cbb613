import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { sessionServer } from './host.ts';
import { serveOnLoopback } from './http.ts';

const sendJson = (response, value, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

/** An authorization server that lets everyone in. */
export async function startIssuer() {
  const issuer = { registrations: 0, access: new Map(), refresh: new Map(), headers: [], issued: 0 };
  let asked = {};
  const { origin } = await serveOnLoopback(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, origin);
    const body = await text(request);
    issuer.headers.push(request.headers);
    if (pathname === '/register')
      return sendJson(response, { ...JSON.parse(body), client_id: `client${++issuer.registrations}` }, 201);
    if (pathname === '/authorize') {
      asked = Object.fromEntries(searchParams);
      return response.writeHead(302, { location: `${asked.redirect_uri}?code=c&state=${asked.state}` }).end();
    }
    if (pathname !== '/token') {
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
      });
    }
    const { code_verifier = '', refresh_token, resource } = Object.fromEntries(new URLSearchParams(body));
    const isProven = createHash('sha256').update(code_verifier).digest('base64url') === asked.code_challenge;
    if (!isProven && !issuer.refresh.delete(refresh_token)) return sendJson(response, { error: 'invalid_grant' }, 400);
    const number = ++issuer.issued;
    issuer.access.set(`Bearer a${number}`, resource);
    issuer.refresh.set(`r${number}`, resource);
    sendJson(response, { access_token: `a${number}`, refresh_token: `r${number}`, token_type: 'Bearer' });
  });
  return Object.assign(issuer, { origin });
}

/** An MCP server that takes only the tokens that its issuer gave for it. */
export async function startResource(issuer) {
  const server = await sessionServer((_, response, { url, headers }) => {
    if (url.startsWith('/.well-known'))
      return sendJson(response, { resource: server.url, authorization_servers: [server.issuer.origin] });
    return (
      server.issuer.access.get(headers.authorization) !== server.url &&
      response.writeHead(401, { 'www-authenticate': 'Bearer' }).end()
    );
  });
  return Object.assign(server, { issuer });
}
