import { expect, test } from 'vitest';
import { findAdmin } from '../../src/accounts/people/admin-queries.ts';
import { addAdmin, disableAdmin, enableAdmin } from '../../src/accounts/people/admins.ts';
import { invite } from '../../src/accounts/people/invitations.ts';
import { makeResetLink } from '../../src/accounts/people/reset-links.ts';
import { makeSignInLink } from '../../src/accounts/people/sign-in-links.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { EMAIL, newLocation, PASSWORD, setClock, startBlog } from '../support/blog.ts';
import { locationFlags, ringi } from '../support/command.ts';
import { serveAt } from '../support/instances.ts';
import { onEachDatabase } from '../support/needs.ts';
import { alertIn, browserAt, entriesOf, HANA, startCompanyBlog, startProvider } from './provider.ts';

const ONLY = { RINGI_OIDC_ONLY: 'true' };

test('with passwords off, no page has a password field and every form that takes one is refused', async () => {
  const { blog, person, origin, arrive } = await startCompanyBlog({ env: ONLY });
  await addAdmin(blog, OPERATOR, { email: 'old@corp.example', role: 'writer', password: PASSWORD });
  const reset = `/admin/reset?code=${await makeResetLink(blog, person, 'old@corp.example')}`;
  const join = `/admin/join?code=${await invite(blog, person, { email: HANA.email, role: 'editor' })}`;
  const stranger = browserAt(origin);
  const { browser: owner } = await arrive({ ...HANA, sub: 'owner', email: EMAIL });
  const accountRows = () => blog.db.selectFrom('account').selectAll().orderBy('id').execute();
  const before = await accountRows();

  for (const [browser, page, form, fields] of [
    [stranger, '/admin/sign-in', '/admin/sign-in', { email: EMAIL, password: PASSWORD }],
    [stranger, join, join, { password: PASSWORD }],
    [stranger, join, join, {}],
    [stranger, reset, reset, { password: 'another password' }],
    [owner, '/admin/account', '/admin/account/password', { current: PASSWORD, password: 'another password' }],
    [owner, '/admin/admins', '/admin/admins/reset', { email: 'old@corp.example' }],
  ]) {
    expect(await browser.text(page), page).not.toMatch(/type="password"|admins\/reset/);
    expect(alertIn(await (await browser.post(form, fields)).text()), form).toContain('Passwords are off');
  }
  expect(await stranger.isSignedIn()).toBe(false);
  expect(await accountRows()).toEqual(before);

  expect(await stranger.text(join)).toContain('/admin/sign-in/company');
  await arrive(HANA);
  expect((await findAdmin(blog, 'email', HANA.email)).role).toBe('editor');
});

test("someone without a password can't give themselves one, or sign in with an empty one", async () => {
  const { arrive, origin } = await startCompanyBlog();
  const { browser } = await arrive(HANA);
  expect(await browser.text('/admin/account')).toContain('You have no password');
  expect((await browser.post('/admin/account/password', { current: '', password: PASSWORD })).status).toBe(403);
  for (const password of ['', PASSWORD])
    expect((await browserAt(origin).post('/admin/sign-in', { email: HANA.email, password })).status).toBe(401);
});

test("a new blog with passwords off is set up by its link, and a named domain's person can't come first", async () => {
  const provider = await startProvider();
  const { origin, link, output } = await serveAt(await newLocation(), [], { ...provider.env, ...ONLY });
  expect(output.stdout).toContain(`provider: ${origin}/admin/sign-in/callback\n`);
  expect(provider.paths, 'the start needs no provider').toEqual([]);
  const browser = browserAt(origin);
  expect(alertIn(await (await browser.signInAtProvider()).text())).toContain('has no owner yet');

  expect(await browser.text(link)).not.toContain('type="password"');
  const withPassword = await browser.post(link, { email: HANA.email, password: PASSWORD });
  expect(alertIn(await withPassword.text())).toContain('Passwords are off');
  for (const sending of ['first', 'repeated']) {
    const next = (await browser.post(link, { email: HANA.email })).headers.get('location');
    expect(await browser.text(next), sending).toContain('Your account is ready');
  }
  expect(await browser.isSignedIn()).toBe(false);
  await browser.signInAtProvider();
  expect((await browser.request('/admin/admins')).status).toBe(200);
});

onEachDatabase((database) => {
  test('the command line gets an account that never had a password past a broken provider', async () => {
    const [location, provider] = [await newLocation(database), await startProvider()];
    const env = { ...provider.env, ...ONLY };
    const admin = async (args, input) =>
      (await ringi(['admin', ...args, ...locationFlags(location)], { env, input })).stdout;
    expect(await admin(['add', HANA.email])).toBe(`Added ${HANA.email}, with no password.\n`);
    const server = await serveAt(location, [], env);
    const linked = browserAt(server.origin);
    await linked.signInAtProvider();
    expect(await linked.isSignedIn()).toBe(true);
    provider.stop();

    const link = /http\S+/.exec(await admin(['sign-in', HANA.email, '--url', server.origin]))[0];
    const browser = browserAt(server.origin);
    expect(await browser.text(link)).toContain(`signs you in as ${HANA.email}`);
    expect(await browser.isSignedIn(), 'opening the link is not enough').toBe(false);
    await browser.post(link);
    expect(await browser.text('/admin/audit')).toMatch(/with a link from the command line<.*Printed a sign-in link/s);
    expect((await browserAt(server.origin).post(link)).status, 'a second use').toBe(403);
    expect(server.output.stderr).not.toContain(link.split('=')[1]);

    expect(await admin(['password', HANA.email, '--password-stdin'], PASSWORD)).toContain('use ringi admin sign-in');
    expect(await admin(['unlink', HANA.email])).toContain('Unlinked');
    expect(await admin(['unlink', HANA.email])).toContain('has no linked company account');
    const withPasswords = browserAt((await serveAt(location, [], provider.env)).origin);
    await withPasswords.post('/admin/sign-in', { email: HANA.email, password: PASSWORD });
    expect(await withPasswords.isSignedIn()).toBe(true);
  });

  test("the operator's link ends with time, a newer link or disabling, and is no reset link", async () => {
    const { blog, origin } = await startBlog({ database });
    await addAdmin(blog, OPERATOR, { email: HANA.email, role: 'writer' });
    const make = () => makeSignInLink(blog, OPERATOR, HANA.email);
    const use = async (code) => (await browserAt(origin).post(`/admin/sign-in/link?code=${code}`)).status;
    const [older, newer] = [await make(), await make()];
    expect(await use(older), 'replaced').toBe(403);
    expect((await browserAt(origin).request(`/admin/reset?code=${newer}`)).status, 'as a reset link').toBe(403);
    await disableAdmin(blog, OPERATOR, HANA.email);
    await expect(make()).rejects.toThrow('is disabled');
    await enableAdmin(blog, OPERATOR, HANA.email);
    expect(await use(newer), 'disabled in between').toBe(403);

    const raced = await make();
    expect((await Promise.all([use(raced), use(raced)])).sort()).toEqual([303, 403]);
    const late = await make();
    setClock(Date.now() + 16 * 60_000);
    expect(await use(late), 'expired').toBe(403);
    expect(await entriesOf(blog, 'admin.sign_in')).toMatchObject([{ method: 'link' }]);
  });
});
