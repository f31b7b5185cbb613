import { expect, test } from 'vitest';
import { revokeToken } from '../../../src/accounts/tokens/tokens.ts';
import { startBlog } from '../../support/blog.ts';
import { ERAS } from '../../support/mcp.ts';
import { onEachDatabase } from '../../support/needs.ts';

test.each(ERAS)(
  'articles and the guide are resources, and there are prompts to write and to review (%s era)',
  async (era) => {
    const { client, draft, edit, call } = await startBlog({ era });
    await edit(await draft({ title: '題: "一"' }), { body: '本文' });
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
      'ringi://guide',
      'ringi://articles/1',
    ]);
    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    expect(await read('ringi://guide')).toBe((await call('get_markdown_guide')).guide);
    expect(await read('ringi://articles/1')).toMatch(
      /^---\nid: 1\nrevision: 2\n.*title: "題: \\"一\\""\n.*---\n本文$/s,
    );
    for (const id of ['2', 'x', '99999999999'])
      await expect(read(`ringi://articles/${id}`)).rejects.toMatchObject({ code: -32602 });

    const prompt = async (name, input) => (await client.getPrompt({ name, arguments: input })).messages[0].content.text;
    expect(await prompt('write_article', { subject: '認証', topic: 'Go' })).toMatch(/認証.*get_markdown_guide.*"Go"/s);
    expect(await prompt('review_article', { id: '1' })).toMatch(/Change nothing until I agree.*本文$/s);
    expect(client.getServerCapabilities().resources.subscribe).toBe(era === 'modern' ? true : undefined);
  },
);

onEachDatabase((database) => {
  test('arguments are completed', async () => {
    const { client, draft } = await startBlog({ database });
    await draft({ title: '認証', topics: ['TypeScript', 'Testing', 'Go'] });
    await draft();
    const complete = async (ref, name, value) =>
      (await client.complete({ ref, argument: { name, value } })).completion.values;
    const prompt = (name) => ({ type: 'ref/prompt', name });
    expect(await complete(prompt('write_article'), 'topic', 'ｔ')).toEqual(['Testing', 'TypeScript']);
    expect(await complete(prompt('write_article'), 'subject', 'a')).toEqual([]);
    expect(await complete(prompt('review_article'), 'id', '認証')).toEqual(['1']);
    expect(await complete({ type: 'ref/resource', uri: 'ringi://articles/{id}' }, 'id', '')).toEqual(['2', '1']);
    await expect(complete(prompt('none'), 'id', '')).rejects.toMatchObject({ code: -32602 });
  });

  test('subscriptions/listen tells of changes to the named articles, and ends with its token', async () => {
    const { client, draft, edit, blog, person } = await startBlog({ database });
    const heard = [];
    client.setNotificationHandler('notifications/resources/updated', ({ params }) => heard.push(params.uri));
    client.setNotificationHandler('notifications/resources/list_changed', () => heard.push('list'));
    const { closed } = await client.listen({
      resourcesListChanged: true,
      resourceSubscriptions: ['ringi://articles/2'],
    });
    await draft();
    await expect.poll(() => heard).toEqual(['list']);
    await edit(await draft(), { body: 'two' });
    await expect.poll(() => heard).toContain('ringi://articles/2');
    expect(heard).not.toContain('ringi://articles/1');
    await revokeToken(blog, person, 1);
    expect(await closed).toBe('remote');
  });
});

test('create and update return warnings that say what to change', async () => {
  const { published, draft, edit } = await startBlog();
  await published({ slug: 'there', topics: ['認証'] });
  const fine =
    '[a](/articles/there#x) [b](there.md) [c](/topics/認証) [d](/) [e](https://example.com/none) [f](/articles/own)';
  const article = await draft({
    slug: 'own',
    body: `${fine} [g](/articles/gone) [h](../README.md)\n\n<b>x</b> ![i](./a.png)\n${'長'.repeat(500)}`,
  });
  expect(article.warnings).toEqual([
    expect.stringContaining('HTML shows as text: "<b>" on line 3'),
    expect.stringContaining('The image at "./a.png" shows as text'),
    expect.stringContaining('no page at "/articles/gone", "../README.md".'),
  ]);
  expect((await edit(article, { body: 'Only this.' })).warnings).toEqual([
    expect.stringMatching(/to 10 characters.*revision 1 still has/),
  ]);
});
