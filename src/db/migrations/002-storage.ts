import { type RawBuilder, sql } from 'kysely';
import { pack } from '../formats/packed.ts';
import type { Store } from '../store.ts';
import { DIALECTS, runScript } from './dialects.ts';

const CHUNK_BYTES = 64 * 1024;
/** A rendering with more HTML than this is made again, by a renderer that has a limit. */
const MAX_HTML_BYTES = 16 * 2 ** 20;
const OF_ARTICLE = 'article_id integer not null references articles (id) on delete cascade';

export async function upgradeStorage(store: Store): Promise<void> {
  await packRenderings(store);
  await packSearchTexts(store);
  await splitImages(store);
  if (store.dialect === 'postgres') await shortenPendingLists(store);
}

async function select<Row>({ db }: Store, query: RawBuilder<Row>): Promise<Row[]> {
  return (await query.execute(db)).rows;
}

/** New entries wait in a list of up to 4 MB for each index, which keeps its room and which every search reads. */
async function shortenPendingLists(store: Store): Promise<void> {
  for (const index of ['search_grams_grams', 'live_grams_grams'])
    await runScript(store, `alter index ${index} set (gin_pending_list_limit = 256)`);
}

function replaceTable(store: Store, name: string): Promise<void> {
  return runScript(store, `drop table ${name}; alter table packed_${name} rename to ${name}`);
}

type OldRendering = Record<'lead' | 'folded_heading' | 'facts' | 'folded' | 'text' | 'markdown', string> & {
  version: number;
  html: string | null;
};

/** Keeps those of live and scheduled revisions. Of an oversized one it keeps what search and lists read. */
async function packRenderings(store: Store): Promise<void> {
  const { bytes } = DIALECTS[store.dialect];
  await runScript(
    store,
    `create table packed_renderings (
      ${OF_ARTICLE}, revision integer not null, version integer not null, lead text not null,
      folded_heading text not null, folded ${bytes} not null, text ${bytes} not null, output ${bytes} not null,
      primary key (article_id, revision)
    )`,
  );
  const inUse = sql<{ id: number; revision: number }>`
    select a.id, g.revision from articles a
    join renderings g on g.article_id = a.id and g.revision in (a.live_revision, a.scheduled_revision)`;
  for (const { id, revision } of await select(store, inUse)) {
    const rendering = sql<OldRendering>`
      select version, lead, folded_heading, facts, folded, text, markdown,
        case when octet_length(html) <= ${MAX_HTML_BYTES} then html end as html
      from renderings where article_id = ${id} and revision = ${revision}`;
    for (const { version, lead, folded_heading, facts, folded, text, markdown, html } of await select(
      store,
      rendering,
    )) {
      const output = pack(JSON.stringify({ facts: JSON.parse(facts), markdown, html }));
      const row = [id, revision, html === null ? 0 : version, lead, folded_heading, pack(folded), pack(text), output];
      await sql`insert into packed_renderings values (${sql.join(row)})`.execute(store.db);
    }
  }
  await replaceTable(store, 'renderings');
}

async function packSearchTexts(store: Store): Promise<void> {
  const { bytes } = DIALECTS[store.dialect];
  await runScript(store, `create table packed_search_texts (${OF_ARTICLE} primary key, folded ${bytes} not null)`);
  for (const { id } of await select(store, sql<{ id: number }>`select article_id as id from search_texts`)) {
    const searchText = sql<{ text: string }>`select text from search_texts where article_id = ${id}`;
    for (const { text } of await select(store, searchText))
      await sql`insert into packed_search_texts values (${id}, ${pack(text)})`.execute(store.db);
  }
  await replaceTable(store, 'search_texts');
}

async function splitImages(store: Store): Promise<void> {
  await runScript(
    store,
    `alter table image_files add column byte_count integer not null default 0;
    create table image_chunks (
      image_id text not null references images (id) on delete cascade, number integer not null,
      data ${DIALECTS[store.dialect].bytes} not null, primary key (image_id, number)
    )`,
  );
  for (const { id } of await select(store, sql<{ id: string }>`select image_id as id from image_files`)) {
    const file = sql<{ data: Uint8Array }>`select data from image_files where image_id = ${id}`;
    for (const { data } of await select(store, file)) {
      // Emptied first, so that SQLite puts the chunks into the same pages.
      await sql`update image_files set data = '', byte_count = ${data.length} where image_id = ${id}`.execute(store.db);
      for (let number = 0; number * CHUNK_BYTES < data.length; number++) {
        const chunk = data.subarray(number * CHUNK_BYTES, (number + 1) * CHUNK_BYTES);
        await sql`insert into image_chunks values (${id}, ${number}, ${chunk})`.execute(store.db);
      }
    }
  }
  await runScript(store, 'alter table image_files drop column data');
}
