// Copies everything between two databases of the same schema version, of either kind.
import { sql } from 'kysely';
import type { Store } from '../store.ts';

/** Each after those that it refers to. The gram indexes can't be read, so the caller builds them again. */
export const COPIED_TABLES = `user session account verification oauthClient oauthResource oauthClientResource
  oauthRefreshToken oauthAccessToken oauthConsent oauthClientAssertion settings image_hosts tokens articles revisions
  revision_topics revision_images slugs redirects imports idempotency_keys article_subjects approvals stamps request_views
  comments notifications pins calls call_results preview_links invitations images image_files image_chunks fetched_images
  image_variants public_images profiles author_addresses views monthly_views search_texts renderings live_topics
  live_credits audit`.split(/\s+/);

const COUNTERS = {
  tokens: 'id',
  articles: 'id',
  redirects: 'id',
  approvals: 'position',
  stamps: 'position',
  comments: 'position',
  notifications: 'id',
  preview_links: 'id',
  images: 'position',
  audit: 'id',
};
/** A row may hold a body of 4 MB. */
const BATCH = 8;
/** These have a few bytes in a row, and can have millions of rows. */
const COUNTS = { tables: ['views', 'monthly_views'], batch: 500 };

type Row = Record<string, unknown>;

async function* batchesOf({ db, dialect }: Store, table: string): AsyncGenerator<Row[]> {
  const size = COUNTS.tables.includes(table) ? COUNTS.batch : BATCH;
  if (dialect === 'sqlite') {
    const rows: Row[] = [];
    for await (const row of db.selectFrom(sql.table(table).as('t')).selectAll().stream() as AsyncIterable<Row>)
      if (rows.push(row) === size) yield rows.splice(0);
    if (rows.length) yield rows;
    return;
  }
  await sql`declare copied no scroll cursor for select * from ${sql.table(table)}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(size)} from copied`.execute(db);
    if (!rows.length) break;
    yield rows;
  }
  await sql`close copied`.execute(db);
}

/** As SQLite holds it, which PostgreSQL reads too. Only better-auth's tables have flags, dates and JSON. */
function portable(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  if (value instanceof Date) return value.toISOString();
  return value && typeof value === 'object' && !(value instanceof Uint8Array) ? JSON.stringify(value) : value;
}

/** So that the id of an erased article is not given out again. */
async function copyCounter(from: Store, to: Store, table: string, column: string): Promise<void> {
  const sequence = sql`pg_get_serial_sequence(${table}, ${column})`;
  const read =
    from.dialect === 'sqlite'
      ? sql`select seq from sqlite_sequence where name = ${table}`
      : sql`select pg_sequence_last_value(${sequence}) as seq`;
  const last = ((await read.execute(from.db)).rows[0] as Row | undefined)?.seq;
  if (!last) return;
  if (to.dialect === 'postgres') return void (await sql`select setval(${sequence}, ${last})`.execute(to.db));
  await sql`delete from sqlite_sequence where name = ${table}`.execute(to.db);
  await sql`insert into sqlite_sequence values (${table}, cast(${last} as integer))`.execute(to.db);
}

/** Both are transactions: the one to read a single moment, the other to be written whole or not at all. */
export async function copyTables(from: Store, to: Store): Promise<void> {
  for (const table of COPIED_TABLES.toReversed()) await sql`delete from ${sql.table(table)}`.execute(to.db);
  for (const table of COPIED_TABLES) {
    for await (const rows of batchesOf(from, table)) {
      const columns = Object.keys(rows[0] ?? {}).map((name) => sql.id(name));
      const values = rows.map((row) => sql`(${sql.join(Object.values(row).map(portable))})`);
      await sql`insert into ${sql.table(table)} (${sql.join(columns)}) values ${sql.join(values)}`.execute(to.db);
    }
  }
  for (const [table, column] of Object.entries(COUNTERS)) await copyCounter(from, to, table, column);
}
