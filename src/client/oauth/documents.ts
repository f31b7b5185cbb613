import type { FetchLike } from '@modelcontextprotocol/client';
import { httpFetch } from '../../base/http/fetch.ts';
import { Failure } from '../failures/failure.ts';
import { isObject, isTooDeep, type JsonObject, parseJson } from '../json.ts';
import { readAs, type Shape } from '../messages/read-as.ts';
import type { Repairs } from '../messages/repairs.ts';
import { SPEC } from '../messages/shapes.ts';

const REQUEST_TIMEOUT_MS = 30_000;

export interface DocumentKind {
  name: string;
  shape: Shape;
}

export type KindOf = (request: { url: URL; init?: RequestInit }, document: JsonObject) => DocumentKind;

export const RESOURCE_METADATA: KindOf = () => ({
  name: 'resource metadata',
  shape: SPEC.OAuthProtectedResourceMetadata,
});

export const ISSUER_METADATA: KindOf = ({ url }) => ({
  name: 'authorization server metadata',
  shape: url.pathname.includes('/.well-known/openid-configuration')
    ? SPEC.OpenIdProviderDiscoveryMetadata
    : SPEC.OAuthMetadata,
});

const OAUTH_ERROR: DocumentKind = { name: 'error response', shape: SPEC.OAuthErrorResponse };

/** A request for a token is a form, and a registration is JSON. Some issuers send an error with HTTP 200. */
export const GRANTS: KindOf = ({ init }, { error, access_token }) => {
  if (typeof init?.body === 'string') return { name: 'registration response', shape: SPEC.OAuthClientInformationFull };
  return error && !access_token ? OAUTH_ERROR : { name: 'token response', shape: SPEC.OAuthTokens };
};

/** Reads OAuth's documents as MCP's messages are read. Unlike the transport's, it sends none of the entry's headers. */
export function documentFetch(kindOf: KindOf, repairs: Repairs): FetchLike {
  return async (address, init) => {
    const url = new URL(address);
    const response = await httpFetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    if (!response.body) return response;
    const text = await response.text();
    const parsed = parseJson(text);
    const document = isObject(parsed) && !isTooDeep(parsed) ? parsed : undefined;
    if (!response.ok) {
      const isOAuthError = document && !readAs(OAUTH_ERROR.shape, document);
      return new Response(isOAuthError ? JSON.stringify(document) : text, response);
    }

    const { name, shape } = kindOf({ url, init }, document ?? {});
    const problem = document
      ? readAs(shape, document, (path, written) => written && repairs.note(`OAuth ${name}`, path, written))
      : 'it is not a JSON object';
    if (!problem) return new Response(JSON.stringify(document), response);
    const message = `The ${name} from ${url.origin}${url.pathname} can't be read: ${problem}.`;
    throw new Failure('auth', message, 'Report it to whoever runs that server, or put a token in "headers".');
  };
}
