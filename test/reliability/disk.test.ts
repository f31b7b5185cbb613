import { statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { DatabaseSync } from '@photostructure/sqlite';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { article } from '../../bench/articles.mjs';
import { decide } from '../../src/approvals/decisions.ts';
import { OPERATOR, READER, SCHEDULE } from '../../src/audit/actor.ts';
import { createArticle, updateArticle } from '../../src/blog/articles/drafts.ts';
import { readAnyImage } from '../../src/blog/images/visibility.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { cancelSchedule, publish, unpublish } from '../../src/blog/publishing/publish.ts';
import { publishDue } from '../../src/blog/publishing/schedule.ts';
import { renderingOf } from '../../src/blog/rendering/renderings.ts';
import { reviewRevision } from '../../src/blog/review/review.ts';
import { findLiveText } from '../../src/blog/search/live-queries.ts';
import { search } from '../../src/blog/search/search.ts';
import { DAY, newLocation, setClock, startBlog } from '../support/blog.ts';
import { unpackFixture } from '../support/fixtures.ts';
import { openWithAdmin } from '../support/instances.ts';
import { onEachDatabase } from '../support/needs.ts';
import { schemaOneOnPostgres } from '../support/schema-1.ts';

const MB = 2 ** 20;

async function sizeOf({ db, dialect }) {
  const query =
    dialect === 'sqlite'
      ? sql`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`
      : sql`select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables`;
  return Number((await query.execute(db)).rows[0].bytes);
}

const idsFound = async (blog, query, page = 1) =>
  (await search(blog, READER, query, page)).articles.map(({ id }) => id);

test('published articles take at most 5× their text, and a reviewed change at most 2× its body', async () => {
  const { blog, person } = await openWithAdmin(await newLocation());
  const empty = await sizeOf(blog);
  const articles = Array.from({ length: 60 }, (_, index) => article(index + 1));
  for (const fields of articles) {
    setClock(Date.now() + 3 * DAY);
    const { id } = (await createArticle(blog, person, fields)).article;
    await publish(blog, person, { id, revision: 1, comparedWith: null });
  }
  const body = articles.map((one) => one.body).join('');
  expect((await sizeOf(blog)) - empty).toBeLessThan(5 * Buffer.byteLength(body));

  const { id } = (await createArticle(blog, person, { title: 'Long', body })).article;
  const before = await sizeOf(blog);
  await updateArticle(blog, person, { id, base_revision: 1, body: body.replace('版0', '版1') });
  await reviewRevision(blog, person, id);
  expect((await sizeOf(blog)) - before).toBeLessThan(2 * Buffer.byteLength(body));
});

onEachDatabase((database) => {
  test.each([
    ['a character that folds into 18', '\uFDFA'.repeat(300_000)],
    [
      'many distinct pairs',
      String.fromCodePoint(...Array.from({ length: 40_000 }, (_, n) => 0x4e00 + ((n * n) % 19_997) + (n % 7))),
    ],
  ])('the daily allowance counts what is stored: %s', async (_name, body) => {
    const { blog, draft, call } = await startBlog({ database });
    const before = await sizeOf(blog);
    await draft({ body });
    const { stored_bytes } = await blog.db.selectFrom('tokens').select('stored_bytes').executeTakeFirst();
    // PostgreSQL gives each table and index its first pages when its first row comes.
    const firstPages = database === 'postgres' ? 0.2 * MB : 0;
    expect((await sizeOf(blog)) - before - firstPages).toBeLessThan(1.1 * stored_bytes);
    expect((await call('list_articles', { query: body.slice(0, 2).normalize('NFKC') })).articles).toHaveLength(1);
  });

  test('only live and scheduled revisions keep a rendering, and search follows at once', async () => {
    const { blog, person, draft, edit, ask } = await startBlog({ database });
    async function expectState(step, rendered, liveWord) {
      const rows = await blog.db.selectFrom('renderings').select('revision').orderBy('revision').execute();
      const found = [];
      for (const word of ['alpha', 'bravo', 'charlie']) if ((await idsFound(blog, word)).length) found.push(word);
      expect([rows.map(({ revision }) => revision), found[0], found[1]], step).toEqual([rendered, liveWord, undefined]);
    }
    const scheduleThird = () =>
      publish(blog, person, { id: 1, revision: 3, comparedWith: 2, time: new Date(Date.now() + DAY).toISOString() });

    const { approval_id } = await ask(await draft({ body: 'alpha' }));
    await reviewRevision(blog, person, 1);
    await expectState('reviewed', []);
    await decide(blog, person, { id: approval_id, state: 'approved', fix: { body: 'bravo' } });
    await expectState('approved with a fix', [2], 'bravo');
    await edit({ id: 1, revision: 2 }, { body: 'charlie' });
    await scheduleThird();
    await expectState('scheduled', [2, 3], 'bravo');
    await cancelSchedule(blog, person, 1);
    await expectState('schedule cancelled', [2], 'bravo');
    await scheduleThird();
    setClock(Date.now() + 2 * DAY);
    await publishDue(blog, SCHEDULE);
    await expectState('due', [3], 'charlie');
    await publish(blog, person, { id: 1, revision: 1, comparedWith: 3 });
    await expectState('rolled back', [1], 'alpha');
    await unpublish(blog, person, 1);
    await expectState('unpublished', []);
  });

  test('a search goes on past any number of texts that have the parts of a word but not the word', async () => {
    const { blog, person, call } = await startBlog({ database });
    const wanted = [];
    for (let id = 1; id <= 90; id++) {
      const hasWord = id % 4 === 1;
      if (hasWord) wanted.unshift(id);
      await createArticle(blog, person, { title: `${id}`, body: hasWord ? '東京都' : '東京と京都' });
      await publish(blog, person, { id, revision: 1, comparedWith: null });
    }
    expect([...(await idsFound(blog, '東京都')), ...(await idsFound(blog, '東京都', 2))]).toEqual(wanted);
    const first = await call('list_articles', { query: '東京都' });
    const second = await call('list_articles', { query: '東京都', cursor: first.next_cursor });
    expect([...first.articles, ...second.articles].map(({ id }) => id)).toEqual(wanted);
  });
});

/** A data folder of schema 1 with a dead rendering, an oversized live one, and an image of several chunks. */
function bloatedSchemaOne() {
  const { data, file } = unpackFixture('schema-1');
  const old = new DatabaseSync(file);
  old.exec(`insert or replace into renderings select 1, 1, 2, '', '', '{}', '', '', '', hex(randomblob(2000000));
    update renderings set html = hex(randomblob(9000000)) where article_id = 1 and revision = 2;
    update image_files set data = randomblob(200000)`);
  const image = old.prepare('select image_id, data from image_files').get();
  old.close();
  return { data, file, image };
}

onEachDatabase((database) => {
  test('an upgrade gives back the room of dead and oversized renderings, and keeps search and images whole', async () => {
    const { data, file, image } = bloatedSchemaOne();
    const blog = await openBlog(database === 'sqlite' ? { data } : await schemaOneOnPostgres(file));
    onTestFinished(() => closeBlog(blog));
    const onDisk = database === 'sqlite' ? statSync(file).size + statSync(`${file}-wal`).size : await sizeOf(blog);
    expect(onDisk).toBeLessThan(3 * MB);
    expect((await renderingOf(blog, 1, 2)).html).toContain('公開中の本文');
    const texts = await findLiveText(blog, 1);
    expect([texts.text, texts.folded]).toEqual(Array(2).fill(expect.stringContaining('公開中の本文')));
    // The fixture's gram indexes can't be copied to PostgreSQL.
    if (database === 'sqlite') expect(await idsFound(blog, '公開中')).toContain(1);
    const stored = await readAnyImage(blog, OPERATOR, image.image_id);
    expect((await buffer(stored.chunks())).equals(image.data)).toBe(true);
  });
});
