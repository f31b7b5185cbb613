import { sql } from 'kysely';
import type { Store } from '../store.ts';
import { DIALECTS, runScript } from './dialects.ts';

/** Paths were stored fully decoded. An address may now have a query, so what would end its path is escaped. */
function addressOf(path: string): string {
  const segments = path.split('/').map((segment) => segment.trim());
  return `/${segments.filter(Boolean).join('/')}`.replace(/[%?#\\]/g, encodeURIComponent);
}

/** Of several articles with one address, the oldest had it. Now the oldest redirect does, so they keep that order. */
export async function upgradeRedirects(store: Store): Promise<void> {
  const select = sql<{ path: string; article_id: number }>`select * from redirects order by article_id, path`;
  const { rows } = await select.execute(store.db);
  await runScript(
    store,
    `drop table redirects;
    create table redirects (
      id ${DIALECTS[store.dialect].serial}, address text not null,
      article_id integer references articles (id) on delete cascade, removed_at text
    );
    create unique index redirects_address on redirects (address, coalesce(article_id, 0));
    create index redirects_article on redirects (article_id)`,
  );
  for (const { path, article_id } of rows) {
    const values = sql.join([addressOf(path), article_id]);
    await sql`insert into redirects (address, article_id) values (${values}) on conflict do nothing`.execute(store.db);
  }
}
