import { expect, test } from 'vitest';
import { identityOf } from '../../src/accounts/company/identity.ts';
import { findAdmin, findAdmins } from '../../src/accounts/people/admin-queries.ts';
import { changeRole, disableAdmin, enableAdmin } from '../../src/accounts/people/admins.ts';
import { invite, listInvitations, withdrawInvitation } from '../../src/accounts/people/invitations.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { DAY, EMAIL, setClock } from '../support/blog.ts';
import { onEachDatabase } from '../support/needs.ts';
import { browserAt, entriesOf, HANA, startCompanyBlog } from './provider.ts';

const GUEST = { sub: 'guest-1', email: 'guest@other.example', email_verified: true };
const OWNER = { sub: 'owner-1', email: EMAIL, email_verified: true, name: 'Another Name' };
const refused = (words) => ({ isIn: false, problem: expect.stringContaining(words) });

onEachDatabase((database) => {
  test("a named domain's person joins as a writer, and later sign-ins change neither name nor role", async () => {
    const { blog, arrive } = await startCompanyBlog({ database });
    expect((await arrive({ ...HANA, email: 'Hana@Corp.Example' })).isIn).toBe(true);
    const hana = await findAdmin(blog, 'email', HANA.email);
    expect(hana).toMatchObject({ name: '山田 花', role: 'writer' });

    await changeRole(blog, OPERATOR, HANA.email, 'editor');
    expect((await arrive({ ...HANA, name: 'Unapproved', email: 'married@corp.example' })).isIn).toBe(true);
    expect(await findAdmins(blog)).toEqual([expect.anything(), { ...hana, role: 'editor' }]);
    const signIn = { admin_id: hana.id, method: 'company' };
    expect(await entriesOf(blog, 'admin.sign_in')).toEqual([signIn, signIn]);
  });

  test("an invited person gets the invitation's role, in the name of whoever invited them", async () => {
    const { blog, person, arrive } = await startCompanyBlog({ database });
    const code = await invite(blog, person, { email: GUEST.email, role: 'editor' });
    await invite(blog, person, { email: HANA.email, role: 'owner' });
    const { browser } = await arrive(GUEST);
    await arrive(HANA);
    expect((await entriesOf(blog, 'admin.add')).slice(1)).toMatchObject([
      { admin_id: person.adminId, email: GUEST.email, role: 'editor' },
      { admin_id: person.adminId, email: HANA.email, role: 'owner' },
    ]);
    expect(await listInvitations(blog, person)).toEqual([]);
    expect((await browser.request(`/admin/join?code=${code}`)).headers.get('location')).toBe('/admin');
  });

  test('someone with a password gets in by email and keeps it; a reassigned email opens nothing until unlinked', async () => {
    const { blog, person, arrive, signInWithPassword } = await startCompanyBlog({ database });
    expect((await arrive(OWNER)).isIn).toBe(true);
    expect(await findAdmins(blog)).toMatchObject([{ id: person.adminId, name: 'Editor', role: 'owner' }]);
    const owner = await signInWithPassword();

    const first = await arrive(HANA);
    const newcomer = { ...HANA, sub: 'hana-2' };
    expect(await arrive(newcomer)).toMatchObject(refused('linked to a different company account'));
    expect((await first.browser.post('/admin/admins/unlink', { email: EMAIL })).status, 'a writer').toBe(403);
    expect(await owner.text('/admin/admins')).toContain('action="/admin/admins/unlink"');
    expect((await owner.post('/admin/admins/unlink', { email: HANA.email })).status).toBe(303);
    expect(await first.browser.isSignedIn()).toBe(false);
    expect((await arrive(newcomer)).isIn).toBe(true);
    expect(await arrive(HANA)).toMatchObject(refused('linked to a different company account'));
    expect(await owner.text('/admin/audit')).toMatch(/with a company account.*Linked a company.*Unlinked a company/s);
  });

  test('a disabled person is refused, also under a new email or subject, and is never made again', async () => {
    const { blog, arrive } = await startCompanyBlog({ database });
    const { browser } = await arrive(HANA);
    await disableAdmin(blog, OPERATOR, HANA.email);
    expect(await browser.isSignedIn()).toBe(false);
    for (const change of [{}, { email: 'new@corp.example' }, { sub: 'hana-2' }])
      expect(await arrive({ ...HANA, ...change }), JSON.stringify(change)).toMatchObject(refused('is disabled'));
    expect(await findAdmins(blog)).toHaveLength(2);
    await enableAdmin(blog, OPERATOR, HANA.email);
    expect((await arrive(HANA)).isIn).toBe(true);
  });

  test('first sign-ins at the same moment make one account', async () => {
    const { blog, origin } = await startCompanyBlog({ database });
    const browsers = [1, 2, 3].map(() => browserAt(origin));
    const callbacks = await Promise.all(browsers.map((browser) => browser.visitProvider()));
    await Promise.all(browsers.map((browser, index) => browser.request(callbacks[index])));
    expect(await Promise.all(browsers.map((browser) => browser.isSignedIn()))).toEqual([true, true, true]);
    expect(await findAdmins(blog)).toHaveLength(2);
    expect(await blog.db.selectFrom('account').select('id').where('accountId', '=', HANA.sub).execute()).toHaveLength(
      1,
    );
  });
});

test('each of these is refused with its reason, and leaves no account and no session', async () => {
  const { blog, person, arrive } = await startCompanyBlog();
  await invite(blog, person, { email: GUEST.email, role: 'owner' });
  const cases = [
    ['another domain', { ...HANA, email: 'hana@other.example' }, 'has no account or invitation'],
    ['a subdomain', { ...HANA, email: 'hana@eu.corp.example' }, 'has no account or invitation'],
    ['a domain with the same ending', { ...HANA, email: 'hana@notcorp.example' }, 'has no account or invitation'],
    ['another Workspace', { ...HANA, hd: 'other.example' }, 'has no account or invitation'],
    ['unverified', { ...HANA, email_verified: false }, 'has not verified hana@corp.example'],
    ['unverified, as text', { ...HANA, email_verified: 'false' }, 'has not verified'],
    ['nothing said', { ...HANA, email_verified: undefined }, 'has not verified'],
    ['unverified, and an owner', { ...OWNER, email_verified: false }, 'has not verified'],
    ['unverified, and invited', { ...GUEST, email_verified: false }, 'has not verified'],
    ["Entra's no", { ...HANA, email_verified: undefined, xms_edov: false }, 'has not verified'],
    ['a no beside a yes', { ...HANA, email_verified: false, xms_edov: true }, 'has not verified'],
    ['no email', { sub: 'x', preferred_username: EMAIL, email_verified: true }, 'gave no email'],
    ["a look-alike of an owner's email", { ...OWNER, email: 'ｅditor@example.com' }, "can't be used here"],
    ['two @', { ...HANA, email: 'a@corp.example@other.example' }, "can't be used here"],
  ];
  for (const [name, claims, words] of cases) expect(await arrive(claims), name).toMatchObject(refused(words));
  expect(await findAdmins(blog)).toHaveLength(1);
  expect(await blog.db.selectFrom('session').selectAll().execute()).toEqual([]);
  expect(await entriesOf(blog, 'admin.sign_in')).toEqual([]);
});

test('an email that stops being verified no longer opens a linked account', async () => {
  const { arrive } = await startCompanyBlog();
  await arrive(HANA);
  expect(await arrive({ ...HANA, email_verified: false })).toMatchObject(refused('has not verified'));
});

test('with no named domain only invitations count, and only while they last', async () => {
  const { blog, person, arrive } = await startCompanyBlog({ env: { RINGI_OIDC_DOMAINS: '' } });
  expect(await arrive(HANA), 'not invited').toMatchObject(refused('has no account or invitation'));
  await invite(blog, person, { email: HANA.email, role: 'writer' });
  await withdrawInvitation(blog, person, HANA.email);
  expect(await arrive(HANA), 'withdrawn').toMatchObject(refused('has no account or invitation'));
  await invite(blog, person, { email: HANA.email, role: 'writer' });
  setClock(Date.now() + 8 * DAY);
  expect(await arrive(HANA), 'expired').toMatchObject(refused('has no account or invitation'));
});

test("the providers' ways of saying that an email is verified", async () => {
  const { arrive } = await startCompanyBlog();
  const { sub, email } = HANA;
  expect((await arrive({ sub, email, xms_edov: true })).isIn, 'Entra').toBe(true);
  expect((await arrive({ sub, email }, { email, email_verified: true })).isIn, 'Okta').toBe(true);
  expect((await arrive({ sub }, { email, email_verified: 'true' })).isIn, 'only at userinfo').toBe(true);
  expect(await arrive({ sub, email }, { email_verified: true }), 'a yes about no address').toMatchObject(
    refused('has not verified'),
  );
  expect(await arrive({ sub, email_verified: true }, { email }), 'an address with no yes').toMatchObject(
    refused('has not verified'),
  );
  expect(await arrive({ sub }, { ...HANA, sub: 'someone-else' }), "another's userinfo").toMatchObject(
    refused('could not be used'),
  );
});

test("at Google, a named domain has to match the account's Workspace too", async () => {
  const google = { issuer: new URL('https://accounts.google.com'), domains: ['corp.example'] };
  const isOfDomain = async (claims) => (await identityOf(google, { ...HANA, ...claims })).isOfNamedDomain;
  expect(await isOfDomain({ hd: 'corp.example' })).toBe(true);
  expect(await isOfDomain({ hd: 'other.example' })).toBe(false);
  expect(await isOfDomain({ hd: 'corp.example', email: 'hana@other.example' })).toBe(false);
  expect(await isOfDomain({ email: 'hana@gmail.com' })).toBe(false);
  await expect(isOfDomain({})).rejects.toThrow('personal Google account');
});

test.each([
  ['line breaks and hidden characters', ' A\u0000B\n\u202EC\u200B ', 'A B C'],
  ['half a character', 'A\uD800', 'A\uFFFD'],
  ['an emoji with joiners', '👩‍💻', '👩‍💻'],
  ['a long one', '𠮷'.repeat(5000), '𠮷'.repeat(100)],
  ['only dots', '..', 'hana'],
  ['no text', { a: 1 }, 'hana'],
])("a provider's name is cleaned: %s", async (_, name, cleaned) => {
  const settings = { issuer: new URL('http://127.0.0.1'), domains: [] };
  expect((await identityOf(settings, { ...HANA, name })).name).toBe(cleaned);
});
