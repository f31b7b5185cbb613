import { expect, test } from 'vitest';
import { articleIdOf } from '../../src/blog/publishing/requests/article-requests.ts';
import { EMAIL, newLocation, PASSWORD, smallPng } from '../support/blog.ts';
import { visitor } from '../support/http.ts';
import { callOnce, openWithAdmin, serveAt } from '../support/instances.ts';
import { onEachDatabase } from '../support/needs.ts';

const ROUNDS = Number(process.env.VITEST_KILL_ROUNDS ?? 3);

/** Writes of every kind until the server is gone, noting each that it acknowledged. */
async function write({ endpoint, origin }, token, cookie, acknowledge) {
  const call = async (name, input) => {
    const result = await callOnce(endpoint, token, name, input);
    expect(result.error).toBeUndefined();
    return result;
  };
  for (let count = 0; ; count++) {
    const body = `${count} ${'本文'.repeat(3000)}`;
    const { id } = await call('create_article', { title: '記事', body });
    acknowledge(`revision ${id} 1 ${body}`);
    await call('update_article', { id, base_revision: 1, body: `${body}!` });
    acknowledge(`revision ${id} 2 ${body}!`);
    const { url } = await call('upload_image', { alt: '', data_base64: await smallPng() });
    acknowledge(`image ${url.split('/').at(-1)}`);
    const { approval_id } = await call('publish_article', { id, revision: 2 });
    acknowledge(`approval ${approval_id}`);
    expect(
      (await Object.assign(visitor(origin), { cookie }).post(`/admin/approvals/${approval_id}/approve`)).status,
    ).toBe(303);
    acknowledge(`live ${id}`);
  }
}

onEachDatabase((database) => {
  test(`${ROUNDS} kills during writes lose nothing that was acknowledged, and the audit log matches the data`, {
    timeout: ROUNDS * 30_000,
  }, async () => {
    const location = await newLocation(database);
    const { blog, token } = await openWithAdmin(location);
    const acknowledged = [];
    const all = (table) => blog.db.selectFrom(table).selectAll().execute();

    for (let round = 0; round < ROUNDS; round++) {
      const server = await serveAt(location);
      const admin = visitor(server.origin);
      await admin.post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
      // Another point in the writers' cycle each round.
      const last = acknowledged.length + 20 + ((round * 7) % 23);
      const acknowledge = (fact) => acknowledged.push(fact) === last && setTimeout(server.kill, round % 10);
      const ends = await Promise.allSettled([1, 2, 3, 4].map(() => write(server, token, admin.cookie, acknowledge)));
      expect(ends.map(({ reason }) => reason).filter((error) => !(error instanceof TypeError))).toEqual([]);
      await server.finished;
    }

    await serveAt(location);
    const [articles, revisions, approvals, images, audit] = await Promise.all(
      ['articles', 'revisions', 'approvals', 'image_files', 'audit'].map(all),
    );
    const live = articles.filter(({ live_revision }) => live_revision);
    const stored = new Set([
      ...revisions.map(({ article_id, number, body }) => `revision ${article_id} ${number} ${body}`),
      ...images.map(({ image_id }) => `image ${image_id}`),
      ...approvals.map(({ id }) => `approval ${id}`),
      ...live.map(({ id }) => `live ${id}`),
    ]);
    expect(acknowledged.length).toBeGreaterThanOrEqual(20 * ROUNDS);
    expect(acknowledged.filter((fact) => !stored.has(fact))).toEqual([]);

    const logged = (action, key) =>
      audit
        .filter((entry) => entry.action === action)
        .map((entry) => ({ ...entry, ...JSON.parse(entry.detail) })[key])
        .sort();
    const valuesOf = (rows, key) => rows.map((row) => row[key]).sort();
    const approved = approvals
      .filter(({ state }) => state === 'approved')
      .map((row) => ({ ...row, article_id: articleIdOf(row) }));
    expect(logged('article.create', 'article_id')).toEqual(valuesOf(articles, 'id'));
    expect(logged('article.update', 'article_id')).toEqual(
      valuesOf(
        revisions.filter(({ number }) => number > 1),
        'article_id',
      ),
    );
    expect(logged('image.upload', 'image_id')).toEqual(valuesOf(images, 'image_id'));
    expect(logged('approval.ask', 'approval_id')).toEqual(valuesOf(approvals, 'id'));
    expect(logged('approval.approve', 'approval_id')).toEqual(valuesOf(approved, 'id'));
    expect([logged('article.publish', 'article_id'), valuesOf(approved, 'article_id')]).toEqual([
      valuesOf(live, 'id'),
      valuesOf(live, 'id'),
    ]);
    expect(articles.reduce((sum, { newest_revision }) => sum + newest_revision, 0)).toBe(revisions.length);
  });
});
