import { expect } from 'vitest';
import { picture, smallPng } from '../../support/blog.ts';
import { PUBLIC_ORIGIN, pathOf } from './blog-site.ts';
import { named } from './cases.ts';

const LATER = { given: '2999-01-05T09:00:00+09:00', inUtc: '2999-01-05T00:00:00.000Z' };

/** Uses the twelve tools, and leaves an article and a request in every state that can be had at once. */
export async function useBlogTools(site, owner, token) {
  const { label } = site.release;
  const { reader } = site;
  const { call, refusal, client } = await site.connect(token);
  const requests = {};

  const draft = (name, fields) =>
    call('create_article', { title: `${label} ${name}`, slug: `${label}-${name}`, body: `${name}の本文。`, ...fields });
  async function ask(name, tool, input) {
    requests[name] = await call(tool, input);
    expect(requests[name]).toMatchObject({ state: 'pending', article_id: input.id });
    return requests[name];
  }
  const askToPublish = (name, { id, revision }, publish_at) =>
    ask(name, 'publish_article', { id, revision, publish_at });
  async function published(name, fields) {
    const article = await draft(name, fields);
    await owner.decide(await askToPublish(`${name}, at first`, article), 'approve');
    return article;
  }
  const read = ({ id }, input) => call('get_article', { id, ...input });
  const outcomeOf = ({ approval_id }) => call('get_approval', { approval_id, wait_seconds: 1 });

  await named('requests wait, and asking again gives the same one', async () => {
    const waiting = await draft('waiting');
    const { approval_id } = await askToPublish('to publish', waiting);
    expect(await call('publish_article', { id: waiting.id, revision: 1 })).toMatchObject({ approval_id });
    expect(await reader.status(pathOf(waiting.url))).toBe(404);
    await askToPublish('to schedule', await draft('waiting-later'), LATER.given);
    await ask('to unpublish', 'unpublish_article', { id: (await published('waiting-down')).id });
    const { id, title } = await draft('waiting-trash');
    await ask('to delete', 'delete_article', { id, confirm_title: title });
  });

  await named('get_markdown_guide', async () => {
    expect((await call('get_markdown_guide')).guide).toContain('upload_image');
  });

  const images = await named('upload_image, with data and by an upload URL', async () => {
    const small = await call('upload_image', { alt: '構成図', data_base64: await smallPng() });
    const large = await call('upload_image', { alt: '写真' });
    const body = await picture(1600, 900).jpeg().toBuffer();
    expect((await reader.request(pathOf(large.upload_url), { method: 'PUT', body })).ok).toBe(true);
    expect(await reader.status(pathOf(small.url)), 'before it is in a live article').toBe(404);
    return { small, large };
  });

  const topic = `設計${label}`;
  const body = `## 概要\r\n\r\n認正します。<!-- 内緒 -->\r\n\r\n${images.small.markdown}\r\n\r\n## 詳細\r\n\r\n$x^2$ と𠮷。\r\n`;
  const fields = { body, summary: '要約', topics: [topic], cover_image: images.large.url, idempotency_key: label };
  const article = await named('create_article', async () => {
    const made = await draft('first', fields);
    const url = `${PUBLIC_ORIGIN}/articles/${label}-first`;
    expect(made).toMatchObject({ status: 'draft', revision: 1, live_revision: null, url, warnings: [] });
    expect((await draft('first', fields)).id, 'with the same key').toBe(made.id);
    return made;
  });
  const { id } = article;

  await named('publish_article and get_approval', async () => {
    const request = await askToPublish('approved', article);
    await owner.decide(request, 'approve');
    expect(await outcomeOf(request)).toMatchObject({ state: 'approved', action: 'publish', revision: 1 });
    expect(await reader.text(pathOf(article.url))).toContain('認正します。');
    expect(await reader.status(pathOf(images.small.url))).toBe(200);
  });

  await named('update_article supersedes a request, and an earlier slug redirects', async () => {
    const edits = [{ old_text: '認正', new_text: '認証' }];
    const outdated = await askToPublish('superseded', await call('update_article', { id, base_revision: 1, edits }));
    await refusal('update_article', { id, base_revision: 1, title: '古い版から' });
    const renamed = await call('update_article', { id, base_revision: 2, slug: `${label}-renamed` });
    expect((await outcomeOf(outdated)).state).toBe('superseded');
    await owner.decide(await askToPublish('renamed', renamed), 'approve');
    expect(await reader.status(pathOf(article.url))).toBe(301);
    await call('update_article', { id, base_revision: 3, summary: `未公開の要約${label}` });
    expect(await reader.text(`/articles/${label}-renamed`)).not.toMatch(/未公開|内緒/);
  });

  await named('get_article and list_revisions', async () => {
    expect(await read(article)).toMatchObject({ revision: 4, live_revision: 3, outline: expect.any(Array) });
    expect((await read(article, { revision: 1 })).body).toBe(body);
    expect(await read(article, { section: '詳細' })).toMatchObject({
      body: body.slice(body.indexOf('## 詳細')),
      outline: [{ heading: '概要' }, { heading: '詳細' }],
    });
    expect(await read(article, { offset: 3, max_chars: 2 })).toMatchObject({ body: '概要', next_offset: 5 });
    const { revisions, next_cursor } = await call('list_revisions', { id });
    expect([revisions.map(({ revision }) => revision), next_cursor]).toEqual([[4, 3, 2, 1], null]);
  });

  await named('list_articles and list_topics', async () => {
    for (const filter of [{ topic }, { query: `未公開の要約${label}`, status: 'published' }]) {
      expect((await call('list_articles', filter)).articles, JSON.stringify(filter)).toMatchObject([{ id }]);
    }
    const first = await call('list_articles', { limit: 1 });
    expect((await call('list_articles', { limit: 1, cursor: first.next_cursor })).articles[0].id).not.toBe(id);
    expect((await call('list_topics')).topics).toContainEqual(expect.objectContaining({ name: topic }));
  });

  await named('a schedule', async () => {
    const scheduled = await draft('scheduled');
    await owner.decide(await askToPublish('scheduled', scheduled, LATER.given), 'approve');
    const expected = { status: 'scheduled', scheduled_revision: 1, scheduled_at: LATER.inUtc };
    expect(await read(scheduled)).toMatchObject(expected);
  });

  await named('a rejection', async () => {
    const request = await askToPublish('rejected', await draft('rejected', { body: `却下される${label}の本文。` }));
    await owner.decide(request, 'reject', { note: '社外秘です' });
    expect(await outcomeOf(request)).toMatchObject({ state: 'rejected', note: '社外秘です' });
  });

  await named('unpublish_article and delete_article', async () => {
    const gone = await published('gone');
    await owner.decide(await ask('unpublished', 'unpublish_article', { id: gone.id }), 'approve');
    expect((await read(gone)).status).toBe('draft');
    await refusal('delete_article', { id: gone.id, confirm_title: '別の題' });
    await owner.decide(await ask('deleted', 'delete_article', { id: gone.id, confirm_title: gone.title }), 'approve');
    expect((await read(gone)).status).toBe('trashed');
  });

  await named('resources and prompts', async () => {
    const textAt = async (uri) => (await client.readResource({ uri })).contents[0].text;
    expect(await textAt('ringi://guide')).toContain('upload_image');
    expect(await textAt(`ringi://articles/${id}`)).toContain('認証します。');
    for (const [name, given] of Object.entries({
      write_article: { subject: '認証の話', topic },
      review_article: { id: `${id}` },
    })) {
      expect(JSON.stringify(await client.getPrompt({ name, arguments: given })), name).toContain('認証');
    }
  });

  await client.close();
  return { requests, repeatedDraft: { id, input: { title: article.title, slug: article.slug, ...fields } } };
}
