import type { Insertable, Selectable } from 'kysely';
import type { Instant } from '../../base/time.ts';
import { compiledOnce } from '../../db/compiled.ts';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';

export type Token = Omit<Selectable<Tables['tokens']>, 'hash' | 'form_hash'> & {
  admin_email: string;
  admin_disabled_at: Instant | null;
};

function selectTokens({ db }: Store) {
  return db
    .selectFrom('tokens as t')
    .innerJoin('user as u', 'u.id', 't.admin_id')
    .select([
      't.id',
      't.admin_id',
      't.name',
      't.client_id',
      't.redirect_uri',
      't.endpoint',
      't.scope',
      't.created_at',
      't.expires_at',
      't.last_used_at',
      't.revoked_at',
      't.stored_on',
      't.stored_bytes',
    ])
    .select(['u.email as admin_email', 'u.disabled_at as admin_disabled_at']);
}

export const findToken = compiledOnce((store, id: number) =>
  selectTokens(store).where('t.id', '=', id).$castTo<Token>(),
);

export const findTokenByHash = compiledOnce((store, hash: string) =>
  selectTokens(store).where('t.hash', '=', hash).$castTo<Token>(),
);

export function findLatestTokenOfForm(store: Store, formHash: string): Promise<Token | undefined> {
  return selectTokens(store).where('t.form_hash', '=', formHash).orderBy('t.id', 'desc').executeTakeFirst();
}

export function findTokens(store: Store): Promise<Token[]> {
  return selectTokens(store).orderBy('t.id', 'desc').execute();
}

export async function insertToken({ db }: Store, token: Insertable<Tables['tokens']>): Promise<number> {
  return (await db.insertInto('tokens').values(token).returning('id').executeTakeFirstOrThrow()).id;
}

export async function updateLastUse({ db }: Store, id: number, at: Instant): Promise<void> {
  await db.updateTable('tokens').set({ last_used_at: at }).where('id', '=', id).execute();
}

export async function updateStored(
  { db }: Store,
  id: number,
  stored: Pick<Token, 'stored_on' | 'stored_bytes'>,
): Promise<void> {
  await db.updateTable('tokens').set(stored).where('id', '=', id).execute();
}

export async function updateExpiry({ db }: Store, id: number, at: Instant): Promise<void> {
  await db.updateTable('tokens').set({ expires_at: at }).where('id', '=', id).execute();
}

export async function markRevoked(
  { db }: Store,
  which: { id: number } | { admin_id: string },
  at: Instant,
): Promise<void> {
  await db
    .updateTable('tokens')
    .set({ revoked_at: at })
    .where((eb) => eb.and(which))
    .where('revoked_at', 'is', null)
    .execute();
}
