import {
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  IssuerMismatchError,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/client';
import { ProxyError } from '../../base/http/proxy.ts';
import { Failure } from '../failures/failure.ts';
import type { Repairs } from '../messages/repairs.ts';
import { documentFetch, ISSUER_METADATA, RESOURCE_METADATA } from './documents.ts';

/** Finds where a server signs in. The SDK's own discovery forgives a final slash on the issuer in one direction only. */
export async function discover(
  serverUrl: string,
  resourceMetadataUrl: URL | undefined,
  repairs: Repairs,
): Promise<OAuthDiscoveryState> {
  let unreadable: Failure | undefined;
  const resourceMetadata = await discoverOAuthProtectedResourceMetadata(
    serverUrl,
    { resourceMetadataUrl },
    documentFetch(RESOURCE_METADATA, repairs),
  ).catch((error) => {
    if (error instanceof TypeError || error instanceof ProxyError) throw error;
    // A server of revision 2025-03-26 has none, and may answer any path with its web page.
    if (error instanceof Failure) unreadable = error;
    return undefined;
  });

  const listed = resourceMetadata?.authorization_servers?.[0] ?? new URL('/', serverUrl).href;
  const metadata = await discoverAuthorizationServerMetadata(listed, {
    fetchFn: documentFetch(ISSUER_METADATA, repairs),
    skipIssuerValidation: true,
  }).catch((error) => Promise.reject(unreadable ?? error));
  if (unreadable && !metadata) throw unreadable;
  // With or without the slash, the metadata has the same address.
  if (metadata && metadata.issuer.replace(/\/$/, '') !== listed.replace(/\/$/, ''))
    throw new IssuerMismatchError('metadata', listed, metadata.issuer);
  return { authorizationServerUrl: listed, authorizationServerMetadata: metadata, resourceMetadata };
}

/** An issuer that ignores PKCE would give a token to whoever intercepts the code, and only its metadata tells. */
export function requirePkce(discovery: OAuthDiscoveryState): void {
  const { authorizationServerUrl, authorizationServerMetadata: metadata, resourceMetadata } = discovery;
  if (metadata?.code_challenge_methods_supported?.includes('S256')) return;
  // Revision 2025-03-26 lets a server publish no metadata of either kind, and requires PKCE of it.
  if (!metadata && !resourceMetadata) return;
  const evidence = metadata
    ? 'does not list S256 under code_challenge_methods_supported in its metadata'
    : 'publishes no metadata, and so no code_challenge_methods_supported';
  throw new Failure(
    'auth',
    `The sign-in is refused, because PKCE may not be supported: ${authorizationServerUrl} ${evidence}.`,
    'Ask whoever runs it to support PKCE and say so there, or put a token in "headers".',
  );
}
