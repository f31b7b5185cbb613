import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { changeRole, disableAdmin } from '../../src/accounts/people/admins.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { ENGLISH } from '../../src/cli/demo/english.ts';
import { JAPANESE } from '../../src/cli/demo/japanese.ts';
import { seedDemo } from '../../src/cli/demo/seed.ts';
import { listen } from '../../src/server/listen.ts';
import { EMAIL, newMigratedLocation, startBlog } from '../support/blog.ts';
import { RINGI, startNode } from '../support/command.ts';
import { serveOnLoopback, visitor } from '../support/http.ts';
import { recordingLog } from '../support/mcp.ts';
import { scratchFolder } from '../support/needs.ts';
import { textOf } from '../support/team.ts';

const INBOX = '/admin/approvals';
const SWITCH = '/admin/demo/switch';

/** The pages of the requests on which it is this person's turn. */
async function waitingFor(browser) {
  return [...new Set((await browser.text(INBOX)).match(/\/admin\/approvals\/apr_\w+/g))];
}

async function startDemo(contents) {
  const blog = await openBlog(await newMigratedLocation());
  const demo = { ...(await seedDemo(blog, contents)), code: 'the-code' };
  const { log } = recordingLog();
  const running = await listen(blog, { host: '127.0.0.1', port: 0, rateLimit: 240, trustedHops: 0, log, demo });
  onTestFinished(async () => {
    await running.stop();
    await closeBlog(blog);
  });
  const browser = visitor(running.origin);
  await browser.request('/admin/demo?code=the-code');
  return { blog, browser, origin: running.origin, stranger: visitor(running.origin) };
}

describe.each([
  ['English', ENGLISH],
  ['Japanese', JAPANESE],
])('the demo in %s', (_, contents) => {
  test('has the requests that its introduction speaks of', async () => {
    const { browser, origin, stranger } = await startDemo(contents);
    const { introduction, proposed, reviewed, tampered } = contents;
    const index = await stranger.text('/');
    for (const { title } of [introduction, reviewed.article, tampered.article]) expect(index).toContain(title);
    expect(index).not.toContain(proposed.article.title);

    const [, guide] = /href="([^"]+)"[^>]*>What to try/.exec(await browser.text(INBOX));
    expect(await stranger.text(guide)).toContain(tampered.article.title);

    const [first, second, ...others] = await waitingFor(browser);
    expect(others).toEqual([]);
    expect(textOf(await browser.text(first))).toContain(proposed.stampNote);
    expect(textOf(await browser.text(second))).toContain(reviewed.reply);

    const switched = await browser.post(SWITCH, { email: 'editor@example.com' }, { origin, referer: origin + second });
    expect(switched.headers.get('location'), 'the request stays open').toBe(second);
    const [third] = await waitingFor(browser);
    const review = textOf(await browser.text(third));
    expect(review).toContain(`You are ${contents.names.editor} (editor)`);
    expect(review).toContain(tampered.change.note);
    expect(review).toContain('docs.example.net');
    expect(review).toContain('U+200B');
  });
});

test('only the link lets anyone into a demo, and it works again after signing out', async () => {
  const { browser, stranger } = await startDemo(ENGLISH);
  expect(await stranger.status('/admin/demo'), 'no code').toBe(403);
  expect(await stranger.status('/admin/demo?code=another'), 'a wrong code').toBe(403);
  await stranger.post(SWITCH, { email: 'owner@example.com' });
  expect(stranger.cookie, 'a switch without signing in').toBe('');
  const fromElsewhere = await browser.post(SWITCH, { email: 'writer@example.com' }, { origin: 'https://example.com' });
  expect(fromElsewhere.status, 'a switch from another site').toBe(403);

  expect(await browser.text('/admin/connect'), "not the real blog's name").toContain(' ringi-demo http');

  await browser.post('/admin/sign-out');
  expect(await browser.text('/admin/sign-in')).toContain('open the link that ringi demo printed');
  expect(await browser.status(INBOX), 'signed out').toBe(303);
  await browser.request('/admin/demo?code=the-code');
  expect(await browser.status(INBOX), 'signed in again').toBe(200);
});

test('the bar and the link go by the people as they are now', async () => {
  const { blog, browser, stranger } = await startDemo(ENGLISH);
  await changeRole(blog, OPERATOR, 'editor@example.com', 'owner');
  await disableAdmin(blog, OPERATOR, 'writer@example.com');
  await blog.db.updateTable('user').set({ name: 'Renamed' }).where('email', '=', 'editor@example.com').execute();
  expect((await browser.text(INBOX)).match(/Switch to [^<]+/g)).toEqual(['Switch to Renamed (owner)']);

  await disableAdmin(blog, OPERATOR, 'owner@example.com');
  await stranger.request('/admin/demo?code=the-code');
  expect(await stranger.text(INBOX)).toContain('You are Renamed (owner)');
});

test('a real blog has no demo link, and nobody switches person there', async () => {
  const site = await startBlog();
  await site.reader.request('/admin/demo?code=');
  expect(site.reader.cookie).toBe('');
  const browser = await site.signIn();
  expect((await browser.post(SWITCH, { email: EMAIL })).status).toBe(404);
  expect(await browser.text(INBOX)).not.toContain('data-demo');
});

test("ringi demo publishes at the first stamp, ignores a real blog's variables, and leaves nothing behind", async () => {
  const { data } = await newMigratedLocation();
  const realFiles = () => readdirSync(data).map((name) => [name, readFileSync(join(data, name), 'base64')]);
  const before = realFiles();
  const outside = await serveOnLoopback((_request, response) => response.end());
  let connections = 0;
  outside.server.on('connection', () => connections++);
  const [home, temporary] = [scratchFolder(), scratchFolder()];
  const env = {
    TMPDIR: temporary,
    LANG: 'ja_JP.UTF-8',
    RINGI_DATA: data,
    RINGI_DATABASE: outside.origin.replace('http', 'postgres'),
    RINGI_WEBHOOK: outside.origin,
    RINGI_OIDC_ISSUER: outside.origin,
    RINGI_URL: 'https://blog.example.com',
    RINGI_HOST: '127.0.0.2',
  };
  const { child, output, finished } = startNode([RINGI, 'demo', '--no-open'], { cwd: home, env });
  await expect.poll(() => output.stdout + output.stderr, { timeout: 60_000 }).toContain('Ctrl-C');
  const link = new URL(/http\S+/.exec(output.stdout)[0]);
  expect(link.hostname).toBe('127.0.0.1');
  expect(readdirSync(temporary)).toHaveLength(1);

  const browser = visitor(link.origin);
  await browser.request(link);
  expect(browser.cookie, 'not the cookie of a real blog, or of another demo').toContain(`ringi-demo-${link.port}.`);
  const [request] = await waitingFor(browser);
  await browser.post(`${request}/approve`);
  const { slug, title } = JAPANESE.proposed.article;
  expect(await visitor(link.origin).text(`/articles/${slug}`)).toContain(title);

  // As when its terminal is closed.
  child.kill('SIGHUP');
  expect(await finished).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(temporary)).toEqual([]);
  expect(readdirSync(home)).toEqual([]);
  expect(realFiles()).toEqual(before);
  expect(connections).toBe(0);
});

test('Ctrl-C while the demo starts announces nothing, and leaves nothing behind', async () => {
  const temporary = scratchFolder();
  const { child, finished } = startNode([RINGI, 'demo', '--no-open'], { env: { TMPDIR: temporary } });
  await expect.poll(() => readdirSync(temporary), { interval: 5 }).toHaveLength(1);
  child.kill('SIGINT');
  expect(await finished).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(readdirSync(temporary)).toEqual([]);
});
