import { randomHex } from '../../base/secrets.ts';
import { sleepUnlessStopped } from '../../base/waiting.ts';
import { findSetting, saveSetting } from '../../db/setting-queries.ts';
import type { Store, Transaction } from '../../db/store.ts';

/** Another process's change shows within this time. */
const TRUSTED_FOR_MS = 1000;
const POLL_MS = 400;

/** A value that differs after anything that may have changed a public page, in this process or another. */
export interface PublicVersion {
  /** Makes no query while `poll` keeps up, except for the first time after this process has renewed it. */
  current(): Promise<string | undefined>;
  /** The same, or nothing where that would take a query. */
  currentIfKnown(): string | undefined;
  renew(tx: Transaction): Promise<void>;
  poll(stop: AbortSignal): Promise<void>;
}

export function trackPublicVersion(store: Store): PublicVersion {
  // Dated by when its query began, since a change that commits during the query may be missing from it.
  let known: { version: string | undefined; askedAt: number } = { version: undefined, askedAt: -Infinity };
  let renewedAt = -Infinity;

  async function read(): Promise<string | undefined> {
    const askedAt = performance.now();
    const version = await findSetting(store, 'public_version');
    if (askedAt > known.askedAt) known = { version, askedAt };
    return version;
  }

  function isKnown(): boolean {
    const includesOwnChanges = known.askedAt > renewedAt;
    const isRecent = performance.now() - known.askedAt < TRUSTED_FOR_MS;
    return includesOwnChanges && isRecent;
  }

  return {
    current: async () => (isKnown() ? known.version : read()),
    currentIfKnown: () => (isKnown() ? known.version : undefined),
    async renew(tx) {
      tx.afterEnd(() => {
        renewedAt = performance.now();
      });
      await saveSetting(tx, 'public_version', randomHex(8));
    },
    async poll(stop) {
      // While the database is unavailable, requests make the query themselves, and report its failure.
      while (await sleepUnlessStopped(POLL_MS, stop)) await read().catch(() => {});
    },
  };
}
