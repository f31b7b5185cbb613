// All that a blog shows of its data, in a form that doesn't depend on the release's markup or wording.
import { createHash } from 'node:crypto';
import { DatabaseSync } from '@photostructure/sqlite';
import { fieldsOf } from '../../support/forms.ts';
import { pathOf } from './blog-site.ts';

const PUBLIC_LISTS = [
  '/',
  '/topics/設計old',
  '/authors/編集長',
  '/authors/前任者',
  '/search?q=認証',
  '/sitemap.xml',
  '/llms.txt',
];

const sortedSet = (items) => [...new Set(items)].sort();

async function readEach(keys, read) {
  const entries = [];
  for (const key of keys) entries.push([key, await read(key)]);
  return Object.fromEntries(entries);
}

async function readThroughTools({ call }, requests) {
  const listed = [
    ...(await call('list_articles', { limit: 100 })).articles,
    ...(await call('list_articles', { status: 'trashed' })).articles,
  ];
  async function revisionsOf(id) {
    const { revisions } = await call('list_revisions', { id });
    const numbers = revisions.map(({ revision }) => revision);
    return { list: revisions, texts: await readEach(numbers, (revision) => call('get_article', { id, revision })) };
  }
  async function requestOf(name) {
    const { message, ...fields } = await call('get_approval', { approval_id: requests[name].approval_id });
    return fields;
  }
  return {
    articles: listed,
    revisions: await readEach(
      listed.map(({ id }) => id),
      revisionsOf,
    ),
    requests: await readEach(Object.keys(requests), requestOf),
    topics: (await call('list_topics')).topics,
    'search of drafts': (await call('list_articles', { query: '未公開' })).articles.map(({ id }) => id),
  };
}

async function readAsReader(reader, { articles, revisions }) {
  async function answerAt(path) {
    const response = await reader.request(path);
    const bytes = Buffer.from(await response.arrayBuffer());
    const sha256 = response.ok ? createHash('sha256').update(bytes).digest('hex') : null;
    return { status: response.status, location: response.headers.get('location'), sha256 };
  }
  const paths = articles.map(({ url }) => pathOf(url));
  const feed = await reader.text('/feed.xml');
  return {
    'public pages': await readEach(paths, reader.status),
    'public Markdown': await readEach(paths, (path) => answerAt(`${path}.md`)),
    'share cards': await readEach(['/card.png', '/articles/old-moved/card.png'], reader.status),
    images: await readEach(sortedSet(JSON.stringify(revisions).match(/\/images\/\w+(\.\w+)?/g)), answerAt),
    redirects: await readEach(['/articles/old-first', '/earlier/old'], answerAt),
    // With another id or date, a feed reader would show an article again.
    feed: feed.slice(feed.indexOf('<entry>')).match(/<(id|published|updated)>.*?</g),
    lists: await readEach(PUBLIC_LISTS, async (path) =>
      sortedSet((await reader.text(path)).match(/\/articles\/[\w-]+/g)),
    ),
  };
}

export async function readBlog(site, { token, cookie, requests }) {
  const app = await site.connect(token, 'legacy');
  const fromTools = await readThroughTools(app, requests);
  await app.client.close();
  const settingsPage = await site.browser(cookie).text('/admin/settings');
  const { name, description } = fieldsOf(settingsPage);
  return {
    ...fromTools,
    ...(await readAsReader(site.reader, fromTools)),
    settings: {
      name,
      description,
      language: /<html lang="(\w+)"/.exec(await site.reader.text('/'))[1],
      timeZone: /name="timeZone"[^>]*><option[^>]*>([^<]+)/.exec(settingsPage)[1],
      imageHost: settingsPage.includes('cdn.example.com'),
    },
  };
}

/** No tool gives the audit log, but a backup is a SQLite database on either kind of blog. */
export function auditLogIn(backup) {
  const database = new DatabaseSync(backup, { readOnly: true });
  const columns = 'id, at, actor, admin_id, token_id, action, article_id, detail';
  const rows = database.prepare(`select ${columns} from audit order by id`).all();
  database.close();
  return rows.map((row) => ({ ...row }));
}
