import { Connection } from '../../client/connection.ts';
import type { Finding } from '../../client/failures/failure.ts';
import type { OAuthOptions, OAuthStore } from '../../client/oauth/options.ts';
import type { EraStore } from '../../client/session/handshake.ts';
import type { ServerEntry } from '../config/file.ts';

/** The operator's sign-ins from `ringi login`. The gateway refreshes them, and opens no browser. */
export type SavedSignIns = Pick<OAuthOptions, 'store' | 'listenForRedirect'>;

function noticingTokens(store: OAuthStore, { credentials }: ServerEntry): OAuthStore {
  return {
    ...store,
    async getTokens(resource) {
      const saved = await store.getTokens(resource);
      credentials.addIssued(saved?.tokens.access_token);
      credentials.addIssued(saved?.tokens.refresh_token);
      return saved;
    },
  };
}

/** The connections declare neither sampling nor elicitation: nobody is there to answer in time. */
export function connector(
  signIns: SavedSignIns,
  onFinding: (entry: ServerEntry, finding: Finding) => void,
): (entry: ServerEntry) => Connection {
  const legacyUntil = new Map<string, number>();
  const eraStore: EraStore = {
    getLegacyUntil: async (fingerprint) => legacyUntil.get(fingerprint),
    saveLegacyUntil: async (fingerprint, time) => void legacyUntil.set(fingerprint, time),
  };
  return (entry) =>
    // The gateway leaves tools out by itself, and so can tell when the entry names one that does not exist.
    new Connection(
      { ...entry.config, tools: undefined, disabledTools: [], toolLimits: [] },
      {
        oauth: { listenForRedirect: signIns.listenForRedirect, store: noticingTokens(signIns.store, entry) },
        eraStore,
        watchesLists: true,
        emit(event) {
          if (event.type === 'finding') onFinding(entry, event.finding);
        },
      },
    );
}
