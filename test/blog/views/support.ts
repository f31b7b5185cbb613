import { OPERATOR, SCHEDULE } from '../../../src/audit/actor.ts';
import { createArticle } from '../../../src/blog/articles/drafts.ts';
import { publish } from '../../../src/blog/publishing/publish.ts';
import { readViews } from '../../../src/blog/views/report.ts';
import { storeViews } from '../../../src/blog/views/storing.ts';
import { Tally } from '../../../src/blog/views/tally.ts';
import { createApp } from '../../../src/server/app.ts';
import { newMigratedLocation, setClock } from '../../support/blog.ts';
import { openWithAdmin } from '../../support/instances.ts';
import { recordingLog } from '../../support/mcp.ts';

export const BROWSER =
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** The site without a server, so that views are stored only when the test says so. */
export async function startSite(location) {
  const { blog, person } = await openWithAdmin(location ?? (await newMigratedLocation()));
  const tally = new Tally();
  const web = { publicUrl: new URL('https://blog.example'), rateLimit: 1e6, trustedHops: 0, log: recordingLog().log };
  const app = createApp(blog, web, AbortSignal.abort(), { tally });
  return {
    blog,
    person,
    tally,
    open: (path, headers, method) =>
      app.request(path, { method, headers: { host: 'blog.example', 'user-agent': BROWSER, ...headers } }),
    store: () => storeViews(blog, SCHEDULE, tally),
    report: (query) => readViews(blog, OPERATOR, { limit: 10, ...query }),
    async published(slug, fields) {
      const { id } = (await createArticle(blog, person, { title: slug, body: 'Words.', slug, ...fields })).article;
      await publish(blog, person, { id, revision: 1, comparedWith: null });
      return id;
    },
  };
}

/** Stores views as a server would have on those days. Each is `[day, article id, referrer, count]`. */
export async function storeEarlierViews(blog, views) {
  const [tally, now] = [new Tally(), Date.now()];
  for (const [day, id, referrer, count] of views) {
    setClock(`${day}T12:00:00Z`);
    for (let view = 0; view < count; view++) tally.add(id, referrer);
  }
  setClock(now);
  await storeViews(blog, SCHEDULE, tally);
}

export const countsOf = ({ items }) =>
  Object.fromEntries(items.map(({ name, title, views }) => [name ?? title, views]));
