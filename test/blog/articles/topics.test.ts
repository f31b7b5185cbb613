import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../../src/blog/limits.ts';
import { DAY, startBlog } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';

test('an app merges a topic in whatever case, and changes no text', async () => {
  const { call, published, approve, reader, refusal } = await startBlog();
  await published({ topics: ['CPP', 'gcc'], body: 'cpp' });
  await published({ slug: 'both', topics: ['cpp', 'C++'] });
  await published({ slug: 'longer', topics: ['cppcheck'] });
  const rename = { old_text: 'cpp', new_text: 'C++', topic: true, on: 'live' };
  expect(await refusal('replace_text', { ...rename, new_text: 'a,b' })).toContain('holds a comma');
  await approve(await call('publish_articles', { articles: (await call('replace_text', rename)).articles }));
  const { articles } = await call('list_articles', { in: 'live' });
  expect(articles.map(({ topics }) => topics)).toEqual([['cppcheck'], ['C++'], ['C++', 'gcc']]);
  expect(await reader.text('/articles/hello.md')).toMatch(/\ncpp\s*$/);
});

test('a rename leaves out a fix that is half typed', async () => {
  const { call, published, signIn, reader } = await startBlog();
  await published({ topics: ['old'] });
  const browser = await signIn();
  await browser.post('/admin/articles/1/live', { base_revision: 1, title: 'Hello', topics: 'old', body: 'TODO' });
  await browser.post('/admin/topics/rename', { from: 'old', to: 'new' });
  await browser.post(`${(await call('list_approvals')).approvals[0].review_url}/approve`);
  expect(await reader.status('/topics/new')).toBe(200);
  expect(await reader.text('/articles/hello.md')).not.toContain('TODO');
});

test('a topic of more articles than one request takes becomes several requests', async () => {
  const { batchSize } = LIMITS;
  onTestFinished(() => Object.assign(LIMITS, { batchSize }));
  LIMITS.batchSize = 2;
  const { call, published, signIn } = await startBlog();
  for (const slug of ['a', 'b', 'c']) await published({ slug, topics: ['old'] });
  await (await signIn()).post('/admin/topics/rename', { from: 'old', to: 'new' });
  expect((await call('list_approvals', { state: 'pending' })).approvals).toMatchObject([
    { title: 'old → new (2/2)', article_count: 1 },
    { title: 'old → new (1/2)', article_count: 2 },
  ]);
});

test("a topic's old address leads to its present one, from the approval until the name is used again", async () => {
  const { call, published, approve, reader, draft } = await startBlog();
  const answerTo = async (topic) => {
    const { status, headers } = await reader.request(`/topics/${topic}`);
    return headers.get('location') ?? status;
  };
  async function rename(old_text, new_text, ids) {
    const { articles } = await call('replace_text', { old_text, new_text, ids, topic: true, on: 'live' });
    return call('publish_articles', { articles });
  }
  await published({ slug: 'a', topics: ['k8s', 'ops'] });
  await published({ slug: 'b', topics: ['k8s'] });
  await approve(await rename('k8s', 'kube', [1]));
  const request = await rename('k8s', 'kube');
  expect(await answerTo('k8s'), 'while an article has it').toBe(200);
  await approve(request);
  expect(await answerTo('k8s')).toBe('/topics/kube');
  await approve(await rename('kube', 'コンテナ'));
  expect(await answerTo('K8s'), 'after a second rename').toBe(encodeURI('/topics/コンテナ'));
  expect((await draft({ slug: 'c', body: '[a](/topics/k8s)' })).warnings).toEqual([]);

  const { revision } = await call('update_article', { id: 1, base_revision: 3, topics: ['コンテナ', 'x', 'y'] });
  await approve(await call('publish_articles', { articles: [{ id: 1, revision }] }));
  expect(await answerTo('ops'), 'with two in its place').toBe(404);
  await published({ slug: 'd', topics: ['k8s'] });
  expect(await answerTo('k8s'), 'once it is used again').toBe(200);
});

onEachDatabase((database) => {
  test('merging a topic is one request, which covers schedules and carries no unfinished work', async () => {
    const { signIn, call, published, draft, edit, ask, approve, reader } = await startBlog({ database });
    const time = new Date(Date.now() + DAY).toISOString();
    await published({ topics: ['golang', 'Go', '設計'] });
    await edit(await published({ slug: 'rewritten', topics: ['golang'] }), { body: 'Unapproved rewrite.' });
    await approve(await ask(await draft({ slug: 'later', topics: ['golang'] }), time));
    await draft({ slug: 'draft', topics: ['golang'] });

    const browser = await signIn();
    const rename = () => browser.post('/admin/topics/rename', { from: 'golang', to: 'Go' });
    const [page, again] = (await Promise.all([rename(), rename()])).map(({ headers }) => headers.get('location'));
    expect(again, 'a double click').toBe(page);
    expect(await reader.text('/topics/golang')).toContain('/articles/rewritten');
    expect(await call('get_article', { id: 4 })).toMatchObject({ topics: ['Go'], status: 'draft' });

    await browser.post(`${page.split('?')[0]}/approve`);
    expect(await reader.status('/topics/golang')).toBe(301);
    expect(await call('get_article', { id: 1 })).toMatchObject({
      topics: ['Go', '設計'],
      revision: 2,
      live_revision: 2,
    });
    expect(await reader.text('/articles/rewritten')).not.toContain('Unapproved');
    expect(await call('get_article', { id: 2 })).toMatchObject({ topics: ['Go'], body: 'Unapproved rewrite.' });
    expect(await call('get_article', { id: 3 })).toMatchObject({
      topics: ['Go'],
      status: 'scheduled',
      revision: 2,
      scheduled_revision: 2,
      scheduled_at: time,
    });

    const { topics } = await call('list_topics', {});
    expect(topics.map(({ name }) => name)).toEqual(['Go', '設計']);
    await published({ kind: 'page', slug: 'about', topics: ['Go', 'Company'] });
    expect((await call('list_topics', {})).topics, 'a fixed page counts for none').toEqual(topics);
  });
});
