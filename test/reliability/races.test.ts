import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { decide } from '../../src/approvals/decisions.ts';
import { READER } from '../../src/audit/actor.ts';
import { readLiveArticle } from '../../src/blog/publishing/live/live-articles.ts';
import { askToPublish } from '../../src/blog/publishing/requests/asking.ts';
import { renderingOf } from '../../src/blog/rendering/renderings.ts';
import { newLocation } from '../support/blog.ts';
import { callOnce, openWithAdmin, serveAt } from '../support/instances.ts';
import { onEachDatabase } from '../support/needs.ts';

onEachDatabase((database) => {
  test('of 50 writers that race through two processes, exactly one wins', async () => {
    const location = await newLocation(database);
    const { blog, newToken, token } = await openWithAdmin(location);
    const servers = await Promise.all([serveAt(location), serveAt(location)]);
    for (const { endpoint } of servers) await callOnce(endpoint, token, 'create_article', { title: 'a', body: '' });
    const tokens = await Promise.all(Array.from({ length: 50 }, newToken));
    const results = await Promise.all(
      tokens.map((own, index) =>
        callOnce(servers[index % 2].endpoint, own, 'update_article', { id: 1, base_revision: 1, body: `${index}` }),
      ),
    );
    expect(results.filter(({ error }) => error?.includes('current revision of article 1 is 2'))).toHaveLength(49);
    const revisions = await blog.db
      .selectFrom('revisions')
      .select('body')
      .where('article_id', '=', 1)
      .orderBy('number')
      .execute();
    expect(revisions).toEqual([{ body: '' }, { body: `${results.findIndex(({ error }) => !error)}` }]);
  });

  test('an approval that races an edit in another process never publishes unseen text', async () => {
    const location = await newLocation(database);
    const { blog, person, token } = await openWithAdmin(location);
    const { endpoint } = await serveAt(location);
    const agent = { kind: 'agent', adminId: person.adminId, tokenId: 1, scope: 'write' };
    // The approval's delay homes in on the moment at which either can come first.
    let delay = 10;
    for (let round = 0; round < 30; round++) {
      const { id, slug } = await callOnce(endpoint, token, 'create_article', { title: '記事', body: 'seen' });
      const approval = await askToPublish(blog, agent, { id, revision: 1 });
      await renderingOf(blog, id, 1);
      const [edited, refusal] = await Promise.all([
        callOnce(endpoint, token, 'update_article', { id, base_revision: 1, body: 'unseen' }),
        setTimeout(delay)
          .then(() => decide(blog, person, { id: approval.id, state: 'approved' }))
          .catch(String),
      ]);
      expect(edited.revision).toBe(2);
      expect((await readLiveArticle(blog, READER, slug))?.lead ?? refusal).toMatch(/^seen$|already superseded/);
      delay = refusal ? delay * 0.7 : delay * 1.3 + 1;
    }
  });
});
