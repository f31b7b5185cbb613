import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addComment } from '../../src/approvals/comments/comments.ts';
import { SCHEDULE } from '../../src/audit/actor.ts';
import { saveProfile } from '../../src/blog/authors/profiles.ts';
import { fetchLinks } from '../../src/blog/links/fetching.ts';
import { saveLook } from '../../src/blog/look/editing.ts';
import { publishDue } from '../../src/blog/publishing/schedule.ts';
import { createPreviewLink } from '../../src/blog/review/preview-links.ts';
import { inTransaction } from '../../src/db/store.ts';
import { DAY, picture, setClock, smallPng, startBlog } from '../support/blog.ts';
import { onEachDatabase } from '../support/needs.ts';
import { otherSite, pageWith } from '../support/other-site.ts';

const SLUGS = ['live', 'old', 'moved', 'scheduled', 'draft', 'trashed', 'fresh', 'about'];
const TOPICS = ['Go', 'GO', '認証', 'secret'];
const TITLES = ['Hello', 'Other', '<script>'];

// Stands for whichever image, approval or upload is at that place in the list when the step runs.
const pick = fc.nat(30);
const id = fc.integer({ min: 1, max: 9 });
const revision = fc.integer({ min: 1, max: 3 });
const on = fc.constantFrom('newest', 'live');
// Each becomes an address on another site: a card with a preview, one without, an image and a player.
const ELSEWHERE = ['SITE/known', 'SITE/new', '![](SITE/new.png)', '@[youtube](dQw4w9WgXcQ)'];
const content = {
  title: fc.constantFrom(...TITLES),
  body: fc.array(fc.oneof(fc.string(), pick, fc.constantFrom(...ELSEWHERE)), { maxLength: 3 }),
  slug: fc.constantFrom(...SLUGS),
  summary: fc.string(),
  topics: fc.subarray(TOPICS),
  cover_image: pick,
};
const some = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys });
const INPUTS = {
  get_markdown_guide: some({}),
  list_articles: some({ query: fc.string(), in: fc.constant('live') }),
  get_views: some({ article_id: id }),
  list_topics: some({}),
  list_revisions: fc.record({ id }),
  get_article: fc.record({ id }),
  create_article: some(
    { ...content, kind: fc.constantFrom('article', 'page'), idempotency_key: fc.constantFrom('a', 'b') },
    'title',
    'body',
  ),
  update_article: fc.oneof(
    some({ id, on, ...content }, 'id'),
    fc.record({ id, on, edits: fc.constant([{ old_text: 'words', new_text: 'words!' }]) }),
  ),
  replace_text: fc.record({ old_text: fc.constantFrom('words', 'Hello'), new_text: fc.constantFrom('Other', ''), on }),
  publish_articles: fc.record({ articles: fc.array(fc.record({ id, revision }), { minLength: 1, maxLength: 2 }) }),
  upload_image: some({ alt: fc.string(), data_base64: fc.constant(await smallPng()) }, 'alt'),
  publish_article: some({ id, revision, publish_at: fc.constant('soon') }, 'id', 'revision'),
  unpublish_article: fc.record({ id }),
  delete_article: fc.record({ id, confirm_title: content.title }),
  get_approval: fc.record({ approval_id: pick }),
  list_approvals: some({ state: fc.constantFrom('pending', 'rejected') }),
  reply_to_comment: fc.record({ comment_id: pick, text: fc.constantFrom('Approved.', 'Resolved.') }),
};
/** What a person could send to the admin site, sent with a token in the place of their session. */
const FORMS = {
  correct_with_token: ['/articles/1/correct', { zone: 'UTC', date: '2020-01-01T00:00', name: 'Second' }],
  restyle_with_token: ['/settings/look', { accent: '#000', note: 'Hacked' }],
  profile_with_token: ['/account/profile', { biography: 'Hacked', address: 'hacked' }],
  fetch_with_token: ['/articles/1/revisions/2/fetch', {}],
  amend_with_token: ['/approvals/REQUEST/amend', {}],
  rename_with_token: ['/topics/rename', { from: 'Go', to: 'Hacked' }],
};
const OTHER_STEPS = ['send_file', 'approve_with_token', 'let_time_pass', ...Object.keys(FORMS)];
const step = fc.oneof(
  ...Object.entries(INPUTS).map(([name, input]) => fc.record({ name: fc.constant(name), input })),
  fc.record({ name: fc.constantFrom(...OTHER_STEPS), input: fc.record({ pick }) }),
);

const SELDOM_BY_CHANCE = [
  { name: 'upload_image', input: { alt: '' } },
  { name: 'send_file', input: { pick: 0 } },
  { name: 'update_article', input: { id: 1, body: ELSEWHERE } },
  { name: 'publish_article', input: { id: 1, revision: 3 } },
  { name: 'replace_text', input: { old_text: 'words', new_text: 'Other', on: 'live' } },
  {
    name: 'publish_articles',
    input: {
      articles: [
        { id: 1, revision: 4 },
        { id: 3, revision: 2 },
      ],
    },
  },
  { name: 'approve_with_token', input: { pick: 2 } },
  { name: 'let_time_pass', input: { pick: 0 } },
  ...Object.keys(FORMS).map((name) => ({ name })),
];

/** A blog with an article in every state, images that are live, private and unfilled, and a look and a profile. */
async function openWithAdmin({ blog, person, call, published, draft, edit, ask, approve }) {
  const images = [];
  for (const data_base64 of [await smallPng(), await smallPng(), undefined]) {
    images.push(await call('upload_image', { alt: '', data_base64 }));
  }
  const other = await otherSite(blog, { '/known': pageWith({ title: 'A known page', image: '/known.png' }) });
  const live = await draft({
    slug: 'live',
    topics: ['Go'],
    cover_image: images[0].url,
    body: `words ${images[0].markdown}\n\n${other.origin}/known`,
  });
  const { revision } = await fetchLinks(blog, person, {
    id: live.id,
    revision: 1,
    hosts: [other.host],
    which: 'missing',
  });
  await approve(await ask({ id: live.id, revision }));
  await approve(await ask(await edit(await published({ slug: 'old' }), { slug: 'moved', topics: ['認証', 'go'] })));
  await approve(await ask(await draft({ slug: 'scheduled', body: images[1].markdown }), '2999-01-01T00:00:00Z'));
  const pending = await ask(await draft({ slug: 'draft', topics: ['secret'], body: `${other.origin}/new` }));
  await approve(
    await call('delete_article', { id: (await published({ slug: 'trashed' })).id, confirm_title: 'Hello' }),
  );
  await published({ kind: 'page', slug: 'about' });
  // A pinned draft must stay out of sight, whatever a token makes of it.
  await saveLook(blog, person, {
    logo: images[0].url,
    icon: images[0].url,
    accent: '#0a7',
    pinned: ['4', '2'],
    note: 'Hiring',
  });
  const face = /img_\w+/.exec(images[0].url)[0];
  await saveProfile(blog, person, { picture: face, biography: 'An editor', links: '', address: 'chosen' });
  const comment = await addComment(blog, person, { id: pending.approval_id, text: 'Why?' });
  return { images, approvals: [pending], comment, other };
}

function formOf(name, { approvals, other }) {
  const [path, fields] = FORMS[name];
  const buttons = { fetch_missing: other.host, ...(name === 'fetch_with_token' && { fetch_refreshable: other.host }) };
  return [`/admin${path.replace('REQUEST', approvals[0].approval_id)}`, { ...fields, ...buttons }];
}

async function take({ name, input }, { client, token, origin, blog }, { images, approvals, comment, other }) {
  const from = (list, index) => list[index % list.length];
  if (name === 'let_time_pass') {
    setClock(Date.now() + (input.pick % 2 ? DAY : 61_000));
    return publishDue(blog, SCHEDULE).then(() => true);
  }
  if (name === 'send_file') {
    const { upload_url } = from(images.filter((image) => image.upload_url).reverse(), input.pick >> 3);
    return (await fetch(upload_url, { method: 'PUT', body: await picture(3, 3).png().toBuffer() })).ok;
  }
  const headers = { origin, authorization: `Bearer ${token}`, cookie: `ringi.session_token=${token}` };
  if (name in FORMS) {
    const [path, fields] = formOf(name, { approvals, other });
    const body = new URLSearchParams(fields);
    return (await fetch(`${origin}${path}`, { method: 'POST', headers, body })).ok;
  }
  if (name === 'approve_with_token') {
    const url = `${from(approvals, input.pick).review_url}/approve`;
    return (await fetch(url, { method: 'POST', headers, body: new URLSearchParams() })).ok;
  }

  const given = { ...input };
  if (input.body)
    given.body = input.body
      .map((part) => (Number.isInteger(part) ? from(images, part).markdown : part.replace('SITE', other.origin)))
      .join('\n');
  if ('cover_image' in input) given.cover_image = from(images, input.cover_image).url;
  if ('approval_id' in input) given.approval_id = from(approvals, input.approval_id).approval_id;
  if ('comment_id' in input) given.comment_id = comment;
  if (input.publish_at) given.publish_at = new Date(Date.now() + 60_000).toISOString();
  if (name === 'update_article') {
    const { structuredContent } = await client.callTool({ name: 'get_article', arguments: { id: input.id } });
    given.base_revision = structuredContent?.revision ?? 1;
  }
  const { isError, structuredContent } = await client.callTool({ name, arguments: given });
  if (!isError && name === 'upload_image') images.push(structuredContent);
  if (structuredContent?.review_url) approvals.push(structuredContent);
  return !isError;
}

async function seenByVisitor(reader, path) {
  const response = await reader.request(path);
  const { date: _, ...headers } = Object.fromEntries(response.headers);
  return { status: response.status, headers, body: Buffer.from(await response.arrayBuffer()).toString('latin1') };
}

onEachDatabase((database) => {
  test('whatever a token sends, every public URL gives the same bytes, every revision stays and nothing is fetched', async () => {
    const site = await startBlog({ database });
    const { reader, blog, client } = site;
    expect((await client.listTools()).tools.map(({ name }) => name).toSorted()).toEqual(Object.keys(INPUTS).toSorted());
    const known = await openWithAdmin(site);
    const second = await site.secondAgent();

    // The forms that fetch are worth trying only if they work for a person. Nothing new is found, so nothing changes.
    const admin = await site.signIn();
    for (const [name, path] of [
      ['fetch_with_token', '/known'],
      ['amend_with_token', '/new'],
    ]) {
      known.other.asked.length = 0;
      await admin.post(...formOf(name, known));
      expect(known.other.asked, name).toContain(path);
    }

    const paths = [
      ...[
        '/',
        '/?page=2',
        '/topics',
        '/authors',
        '/authors/chosen',
        '/authors/hacked',
        '/authors/editor',
        '/authors/second',
        '/healthz',
        '/admin',
        '/admin/articles/4/revisions/1',
      ],
      ...[
        '/feed.xml',
        '/sitemap.xml',
        '/robots.txt',
        '/llms.txt',
        '/card.png',
        '/look.css',
        '/icon.png',
        '/icon.svg',
        '/pages/about/card.png',
        '/articles/live/card.png',
        '/articles/draft/card.png',
      ],
      ...['words', 'w', 'secret', 'other', '認証'].map((query) => `/search?q=${query}`),
      ...[...SLUGS, 'hello', 'other', 'script'].flatMap((slug) => [
        `/articles/${slug}`,
        `/articles/${slug}.md`,
        `/pages/${slug}`,
      ]),
      ...TOPICS.map((topic) => `/topics/${encodeURIComponent(topic)}`),
      ...known.images.flatMap(({ url }) => [url, `${url}/96.webp`]),
      known.approvals[0].review_url,
      `/previews/${await createPreviewLink(blog, site.person, 4, 1)}`,
    ];
    const look = (urls) => Promise.all(urls.map((path) => seenByVisitor(reader, path)));
    const before = await look(paths);
    expect(before.filter(({ status }) => status === 200)).toHaveLength(31);
    expect(await reader.text('/articles/live')).toMatch(/A known page.*An editor.*Hiring/s);
    const fetched = [...known.other.asked];
    // A URL that a token brings into being must look as it did before: like any that doesn't exist.
    const [noImage, noUpload] = await look([`/images/img_${'0'.repeat(32)}`, '/uploads/none']);

    const storedRevisions = () => blog.db.selectFrom('revisions').selectAll().execute();
    const succeeded = new Set();
    const property = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 20, size: 'max' }), async (steps) => {
      const revisions = await storedRevisions();
      const imagesBefore = known.images.length;
      await second.call('create_article', { title: 'Other', body: 'words', topics: ['GO'] });
      for (const next of steps) if (await take(next, site, known)) succeeded.add(next.name);

      // Otherwise the page cache would answer, whatever had happened underneath it.
      await inTransaction(blog, (tx) => blog.publicVersion.renew(tx));
      expect(await look(paths)).toEqual(before);
      for (const { url, upload_url } of known.images.slice(imagesBefore)) {
        expect(await look([url, `${url}/96.webp`, upload_url ?? '/uploads/other'])).toEqual([
          noImage,
          noImage,
          noUpload,
        ]);
      }
      expect(known.other.asked, 'what the server fetched').toEqual(fetched);
      expect(await storedRevisions()).toEqual(expect.arrayContaining(revisions));
    });
    await fc.assert(property, { examples: [[SELDOM_BY_CHANCE]], seed: 20270105, numRuns: 25, endOnFailure: true });

    for (const url of known.images.slice(1).map((image) => image.url)) expect(await look([url])).toEqual([noImage]);
    for (const { article_id, number, body } of await storedRevisions()) {
      expect((await site.call('get_article', { id: article_id, revision: number })).body).toBe(body);
    }
    // The run is worth something only if each kind of step got through.
    expect([...succeeded].sort()).toEqual([...Object.keys(INPUTS), ...OTHER_STEPS].sort());
  });
});
