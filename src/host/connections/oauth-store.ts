import type { OAuthClientInformationMixed } from '@modelcontextprotocol/client';
import type { Unlock } from '../../base/file-lock.ts';
import type { IssuedTokens, OAuthStore } from '../../client/oauth/options.ts';
import { stateFile, waitToHold, withWriteLock } from '../home.ts';

export const oauthFile = stateFile('oauth.json', {
  /** Reused, since some authorization servers accept only the port that a client registered. */
  callbackPort: 0,
  registrations: [] as { issuer: string; client: OAuthClientInformationMixed }[],
  tokens: [] as (IssuedTokens & { resource: string })[],
  /** The issuer that each client from a config file was first used with. */
  configuredClients: [] as { issuer: string; resource: string; clientId: string }[],
});

function lockTokens(resource: string, signal?: AbortSignal): Promise<Unlock> {
  return waitToHold(`tokens of ${resource}`, signal);
}

export const oauthStore: OAuthStore & { lockTokens: typeof lockTokens } = {
  lockTokens,
  async getTokens(resource) {
    return oauthFile.read().tokens.find((saved) => saved.resource === resource);
  },
  async saveTokens(resource, { issuer, tokens }) {
    oauthFile.update((state) => {
      state.tokens = [...state.tokens.filter((saved) => saved.resource !== resource), { issuer, resource, tokens }];
    });
  },
  async deleteTokens(resource) {
    oauthFile.update((state) => {
      state.tokens = state.tokens.filter((saved) => saved.resource !== resource);
    });
  },

  async getRegistration(issuer) {
    return oauthFile.read().registrations.find((saved) => saved.issuer === issuer)?.client;
  },
  async saveRegistration(issuer, client) {
    oauthFile.update((state) => {
      state.registrations = [...state.registrations.filter((saved) => saved.issuer !== issuer), { issuer, client }];
    });
  },
  async deleteRegistration(issuer) {
    oauthFile.update((state) => {
      state.registrations = state.registrations.filter((saved) => saved.issuer !== issuer);
    });
  },

  async bindConfiguredClient(resource, clientId, issuer) {
    return withWriteLock(() => {
      const { configuredClients } = oauthFile.read();
      const bound = configuredClients.find((saved) => saved.resource === resource && saved.clientId === clientId);
      if (bound) return bound.issuer;
      oauthFile.update((state) => state.configuredClients.push({ issuer, resource, clientId }));
      return issuer;
    });
  },
};

/** Returns whether there was a sign-in to forget. */
export async function forgetSignIn(resource: string): Promise<boolean> {
  // A refresh that is under way would save its tokens again.
  const unlock = await lockTokens(resource);
  try {
    const { tokens, configuredClients } = oauthFile.read();
    const isAbout = (saved: { resource: string }): boolean => saved.resource === resource;
    if (![...tokens, ...configuredClients].some(isAbout)) return false;
    oauthFile.update((state) => {
      state.tokens = state.tokens.filter((saved) => !isAbout(saved));
      state.configuredClients = state.configuredClients.filter((saved) => !isAbout(saved));
    });
    return tokens.some(isAbout);
  } finally {
    unlock();
  }
}
