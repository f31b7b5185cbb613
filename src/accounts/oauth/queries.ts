// better-auth writes these tables. Its `referenceId` holds the id of the row in `tokens` that a consent made.
import { sql } from 'kysely';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';

/** An access token that is in force: the token that it stands for, and the URLs that it was issued for. */
export async function findAccessToken(
  { db }: Store,
  hash: string,
  now: Instant,
): Promise<{ grantId: number; resources: string[] } | undefined> {
  const row = await db
    .selectFrom('oauthAccessToken')
    .select(['referenceId', sql<string | null>`cast(resources as text)`.as('resources')])
    .where('token', '=', hash)
    .where('expiresAt', '>', now)
    .where('revoked', 'is', null)
    .where('confirmation', 'is', null)
    .executeTakeFirst();
  return row && { grantId: Number(row.referenceId), resources: JSON.parse(row.resources ?? '[]') };
}

/** The tokens for which an app still holds an access or a refresh token that is in force. */
export async function findHeldGrantIds({ db }: Store, now: Instant): Promise<Set<number>> {
  const heldIn = (table: 'oauthAccessToken' | 'oauthRefreshToken') =>
    db.selectFrom(table).select('referenceId as id').where('expiresAt', '>', now).where('revoked', 'is', null);
  const rows = await heldIn('oauthAccessToken').union(heldIn('oauthRefreshToken')).execute();
  return new Set(rows.map(({ id }) => Number(id)));
}

export async function findClientName({ db }: Store, clientId: string): Promise<string | null | undefined> {
  return (await db.selectFrom('oauthClient').select('name').where('clientId', '=', clientId).executeTakeFirst())?.name;
}

/** Deletes what has expired, and the clients that registered before a time and that nobody ever allowed. */
export async function deleteUnused({ db }: Store, now: Instant, registeredBefore: Instant): Promise<void> {
  const allowed = db.selectFrom('tokens').select('client_id').where('client_id', 'is not', null);
  await db
    .deleteFrom('oauthClient')
    .where('createdAt', '<', registeredBefore)
    .where('clientId', 'not in', allowed)
    .execute();
  // A consent is read only while its own code is being issued.
  await db.deleteFrom('oauthConsent').where('createdAt', '<', registeredBefore).execute();
  for (const table of [
    'oauthAccessToken',
    'oauthRefreshToken',
    'oauthClientAssertion',
    'verification',
    'session',
  ] as const) {
    await db.deleteFrom(table).where('expiresAt', '<', now).execute();
  }
}
