import { expect, onTestFinished, test, vi } from 'vitest';
import { closeBlog, openBlog } from '../../../src/blog/open.ts';
import { saveSite } from '../../../src/blog/settings/site.ts';
import { createApp } from '../../../src/server/app.ts';
import { newLocation } from '../../support/blog.ts';
import { openWithAdmin } from '../../support/instances.ts';
import { recordingLog } from '../../support/mcp.ts';
import { onEachDatabase } from '../../support/needs.ts';

/** Stops the clock by which the version ages, so that a slow machine changes nothing. */
function stopClock() {
  let time = performance.now();
  // Each reading is still later than the one before.
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 0.001));
  onTestFinished(() => clock.mockRestore());
  return (milliseconds) => (time += milliseconds);
}

/** The site without a server, so that no timer makes queries of its own. */
async function startSite(database) {
  const location = await newLocation(database);
  const { blog, person } = await openWithAdmin(location);
  const web = { publicUrl: new URL('http://localhost'), rateLimit: 1e6, trustedHops: 0, log: recordingLog().log };
  const app = createApp(blog, web, AbortSignal.abort());
  const home = async () => (await app.request('/', { headers: { host: 'localhost' } })).text();
  return { location, blog, person, app, home };
}

onEachDatabase((database) => {
  test('a cached page makes no query, and a change in this process shows at once', async () => {
    const { blog, person, home } = await startSite(database);
    stopClock();
    const queries = vi.spyOn(blog.db.getExecutor(), 'executeQuery');
    await home();
    expect(queries, 'the first time').toHaveBeenCalled();
    queries.mockClear();
    await home();
    expect(queries, 'the second time').not.toHaveBeenCalled();
    await saveSite(blog, person, { name: '開発日誌' });
    expect(await home()).toContain('開発日誌');
  });

  test("another process's change shows after a second, even if the timer has not run", async () => {
    const { location, person, home } = await startSite(database);
    const other = await openBlog(location);
    onTestFinished(() => closeBlog(other));
    const advance = stopClock();
    await home();
    await saveSite(other, person, { name: '開発日誌' });
    advance(1000);
    expect(await home()).toContain('開発日誌');
  });

  test("the timer learns of another process's change", async () => {
    const { location, blog, person, home } = await startSite(database);
    const [other, stop] = [await openBlog(location), new AbortController()];
    const polling = blog.publicVersion.poll(stop.signal);
    onTestFinished(() => Promise.all([stop.abort(), polling, closeBlog(other)]));
    stopClock();
    await home();
    await saveSite(other, person, { name: '開発日誌' });
    await expect.poll(home).toContain('開発日誌');
  });
});

test('a page that is sent before routing equals the routed one, and other requests are still routed', async () => {
  const { app } = await startSite();
  stopClock();
  async function answerTo(path, headers, method) {
    const response = await app.request(path, { method, headers: { host: 'localhost', ...headers } });
    return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.text() };
  }
  const routed = await answerTo('/');
  expect(routed.headers['content-security-policy']).toContain("default-src 'none'");
  expect(await answerTo('/'), 'from the cache').toEqual(routed);
  const compressed = await answerTo('/', { 'accept-encoding': 'br' });
  expect(compressed.headers['content-encoding']).toBe('br');
  expect(await answerTo('/', { 'accept-encoding': 'br' }), 'compressed, from the cache').toEqual(compressed);
  const unchanged = await answerTo('/', { 'if-none-match': routed.headers.etag, 'accept-encoding': 'br' });
  expect(unchanged, 'unchanged').toEqual({ ...routed, status: 304, body: '' });

  expect((await answerTo('/', { host: 'evil.example' })).status, 'another host').toBe(403);
  expect((await answerTo('/', {}, 'POST')).status, 'a POST').toBe(404);
  expect((await answerTo('/', {}, 'HEAD')).body, 'a HEAD').toBe('');
  expect((await answerTo('/?page=2')).status, 'a query').toBe(404);
});
