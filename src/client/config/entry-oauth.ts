import type { GivenEntry } from './entry-schema.ts';

export interface OAuthSettings {
  clientId?: string;
  clientSecret?: string;
  clientMetadataUrl?: string;
  callbackPort?: number;
  /** The only scopes that may be asked for. If it is empty, a sign-in names none. */
  scopes?: string[];
}

/** Scopes never hold a space, so a space separates them wherever it is. */
export function splitScopes(list: string[]): string[] {
  // The default in a `${…}` is split once it is filled in.
  return [...new Set(list.flatMap((text) => text.match(/(?:\$\{[^{}]*\}|\S)+/g) ?? []))];
}

/** Each list of scopes that the entry gives. */
export function scopeListsOf({ oauth, auth, scopes }: GivenEntry): string[][] {
  const lists = [oauth?.scopes, scopes, typeof auth === 'object' ? auth.scopes : undefined];
  return lists.filter((list) => list !== undefined).map(splitScopes);
}

export function readOAuth(given: GivenEntry): OAuthSettings | undefined {
  const { oauth } = given;
  const cursor = typeof given.auth === 'object' ? given.auth : undefined;
  const lists = scopeListsOf(given);
  const settings: OAuthSettings = {
    clientId: oauth?.clientId ?? oauth?.client_id ?? cursor?.CLIENT_ID,
    clientSecret: oauth?.clientSecret ?? oauth?.client_secret ?? cursor?.CLIENT_SECRET,
    clientMetadataUrl: oauth?.clientMetadataUrl,
    callbackPort: oauth?.callbackPort ?? oauth?.callback_port,
    scopes: lists[0]?.filter((scope) => lists.every((list) => list.includes(scope))),
  };
  const present = Object.entries(settings).filter(([, value]) => value !== undefined);
  return present.length ? Object.fromEntries(present) : undefined;
}
