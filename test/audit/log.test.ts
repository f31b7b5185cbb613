import { expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { onEachDatabase } from '../support/needs.ts';

onEachDatabase((database) => {
  test('the audit log filters by actor, token, action and article', async () => {
    const { signInWithPassword, published, secondAgent } = await startBlog({ database });
    await published();
    await (await secondAgent()).call('create_article', { title: 'b', body: '' });
    const admin = await signInWithPassword();
    const actions = async (query) =>
      [...(await admin.text(`/admin/audit?${query}`)).matchAll(/row-title">(\w+)/g)].map(([, word]) => word);
    expect(await actions('actor=person')).toEqual(['Signed', 'Published', 'Approved']);
    expect(await actions('token=2')).toEqual(['Created']);
    expect(await actions('action=article.create')).toEqual(['Created', 'Created']);
    expect(await actions('article=1&actor=agent')).toEqual(['Asked', 'Created']);
  });
});
