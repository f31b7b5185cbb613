import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/client';
import { stateFile } from '../home.ts';

export const signIns = stateFile('oauth.json', {
  /** Kept, since some authorization servers hold a client to the port that it registered. */
  callbackPort: 0,
  registrations: [] as { issuer: string; client: OAuthClientInformationMixed }[],
  tokens: [] as { issuer: string; resource: string; tokens: OAuthTokens }[],
  /** The issuer that a client from a config file was first used with. Its secret goes to no other. */
  configuredClients: [] as { issuer: string; resource: string; clientId: string }[],
});

/** From any issuer, unless one is named. */
export function savedTokens(resource: string, issuer?: string): OAuthTokens | undefined {
  return signIns.read().tokens.find((saved) => saved.resource === resource && saved.issuer === (issuer ?? saved.issuer))
    ?.tokens;
}

/** Gives whether there was a sign-in to forget. */
export function forgetSignIn(resource: string): boolean {
  const hadOne = !!savedTokens(resource);
  signIns.update((state) => {
    state.tokens = state.tokens.filter((saved) => saved.resource !== resource);
    state.configuredClients = state.configuredClients.filter((saved) => saved.resource !== resource);
  });
  return hadOne;
}
