import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { addAdmin, changeRole, disableAdmin, enableAdmin } from '../../src/accounts/people/admins.ts';
import { changePassword } from '../../src/accounts/people/passwords.ts';
import { makeResetLink } from '../../src/accounts/people/reset-links.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { DAY, EMAIL, PASSWORD, setClock, startBlog } from '../support/blog.ts';
import { formKeyOn, problemOf } from '../support/forms.ts';
import { describeWith, onEachDatabase } from '../support/needs.ts';
import { alertIn, browserAt, entriesOf, HANA, startCompanyBlog } from './provider.ts';

const WRITER = 'writer@example.com';
const NEW_PASSWORD = 'a brand new password';
const linkIn = (html) => /\/admin\/reset\?code=[\w-]+/.exec(html)?.[0];

async function withWriter(options) {
  const site = await startBlog(options);
  const writer = await addAdmin(site.blog, OPERATOR, { email: WRITER, role: 'writer', password: PASSWORD });
  const newLink = async () => `/admin/reset?code=${await makeResetLink(site.blog, site.person, WRITER)}`;
  return { ...site, writer, newLink };
}

onEachDatabase((database) => {
  test("an owner's link sets a password once, ends the sessions, and is neither stored nor logged", async () => {
    const { blog, origin, signInWithPassword, person, logLines } = await withWriter({ database });
    const [owner, oldSession] = [await signInWithPassword(), await signInWithPassword(WRITER)];
    const fields = { email: WRITER, form_key: await formKeyOn(owner, '/admin/admins') };
    const send = async () => (await owner.post('/admin/admins/reset', fields)).text();
    const link = linkIn(await send());
    expect(linkIn(await send()), 'the same form again').toBe(link);
    expect(await entriesOf(blog, 'admin.reset_link')).toMatchObject([{ admin_id: person.adminId, email: WRITER }]);
    const stored = await Promise.all(
      ['verification', 'audit'].map((name) => blog.db.selectFrom(name).selectAll().execute()),
    );

    const browser = browserAt(origin);
    expect(problemOf(await (await browser.post(link, { password: 'short' })).text()).field).toBe('password');
    expect(await oldSession.status('/admin/account')).toBe(200);
    for (const sending of ['first', 'a double click'])
      expect((await browser.post(link, { password: NEW_PASSWORD })).status, sending).toBe(303);
    expect(await browser.isSignedIn()).toBe(true);
    expect((await browser.request(link)).headers.get('location'), 'Back').toBe('/admin');
    expect(await oldSession.status('/admin/account')).toBe(303);

    const stranger = browserAt(origin);
    expect(alertIn(await (await stranger.post(link, { password: 'a third password' })).text())).toContain('was used');
    expect((await stranger.post('/admin/sign-in', { email: WRITER, password: PASSWORD })).status).toBe(401);
    expect(linkIn(await send()), 'the form after its link was used').toBeUndefined();
    expect(JSON.stringify([stored, logLines])).not.toContain(link.split('=')[1]);
  });

  test('of two who use one link at the same moment, one sets the password', async () => {
    const { origin, newLink } = await withWriter({ database });
    const link = await newLink();
    const use = async (password) => (await browserAt(origin).post(link, { password })).status;
    expect((await Promise.all([use('the first password'), use('the second password')])).sort()).toEqual([303, 403]);
  });

  test('each of these ends a link for good', async () => {
    const { blog, reader, newLink } = await withWriter({ database });
    await addAdmin(blog, OPERATOR, { email: 'other@example.com', role: 'owner' });
    const disableAndEnable = async (email) => {
      await disableAdmin(blog, OPERATOR, email);
      await enableAdmin(blog, OPERATOR, email);
    };
    const endings = {
      'a newer link': newLink,
      'a new password': () => changePassword(blog, OPERATOR, WRITER, NEW_PASSWORD),
      'its person is disabled': () => disableAndEnable(WRITER),
      'its maker is disabled': () => disableAndEnable(EMAIL),
      'its maker stops being an owner': async () => {
        await changeRole(blog, OPERATOR, EMAIL, 'editor');
        await expect(newLink()).rejects.toMatchObject({ kind: 'forbidden' });
        await changeRole(blog, OPERATOR, EMAIL, 'owner');
      },
      'a day passes': () => setClock(Date.now() + DAY + 1000),
    };
    for (const [name, end] of Object.entries(endings)) {
      const link = await newLink();
      expect(await reader.status(link), `before: ${name}`).toBe(200);
      await end();
      expect((await reader.post(link, { password: 'a third password' })).status, name).toBe(403);
    }
  });
});

test('only an owner makes a link, and only for someone else who is enabled', async () => {
  const { blog, signInWithPassword } = await withWriter();
  await changeRole(blog, OPERATOR, WRITER, 'editor');
  expect((await (await signInWithPassword(WRITER)).post('/admin/admins/reset', { email: EMAIL })).status).toBe(403);
  const owner = await signInWithPassword();
  const refusalFor = async (email) => alertIn(await (await owner.post('/admin/admins/reset', { email })).text());
  await disableAdmin(blog, OPERATOR, WRITER);
  expect(await refusalFor(EMAIL)).toContain('Account page');
  expect(await refusalFor(WRITER)).toContain('is disabled');
  expect(await refusalFor('nobody@example.com')).toContain('There is no admin');
  expect(await entriesOf(blog, 'admin.reset_link')).toEqual([]);
});

test('a link gives a first password to someone with a company account, which goes on working', async () => {
  const { blog, person, reader, arrive, signInWithPassword } = await startCompanyBlog();
  await arrive(HANA);
  await reader.post(`/admin/reset?code=${await makeResetLink(blog, person, HANA.email)}`, { password: PASSWORD });
  await signInWithPassword(HANA.email);
  expect(await arrive({ ...HANA, sub: 'hana-2' })).toMatchObject({ isIn: false });
  expect(await arrive(HANA)).toMatchObject({ isIn: true });
});

test('a sign-in with a password is in the audit log; a wrong one and a change of password are not', async () => {
  const { blog, person, reader, signInWithPassword } = await startBlog();
  await reader.post('/admin/sign-in', { email: EMAIL, password: 'a wrong password' });
  const owner = await signInWithPassword();
  expect((await owner.post('/admin/account/password', { current: PASSWORD, password: NEW_PASSWORD })).status).toBe(303);
  expect(await owner.text('/admin/audit')).toContain('with a password');
  expect(await entriesOf(blog, 'admin.sign_in')).toEqual([{ admin_id: person.adminId, method: 'password' }]);
});

describeWith('postgres', 'with room for a session and none for its audit entry', () => {
  test('people still get in, and the log says who', async () => {
    const { blog, signInWithPassword, arrive, logLines } = await startCompanyBlog({ database: 'postgres' });
    await arrive(HANA);
    await sql`create function fail() returns trigger language plpgsql as 'begin raise disk_full; end';
      create trigger full_disk before insert on audit execute function fail()`.execute(blog.db);
    expect(await (await signInWithPassword()).status('/admin')).toBe(200);
    expect((await arrive(HANA)).isIn).toBe(true);
    expect(
      logLines.filter((line) => line.includes('not in the audit log')).map((line) => JSON.parse(line)),
    ).toMatchObject([
      { email: EMAIL, method: 'password' },
      { email: HANA.email, method: 'company' },
    ]);
  });
});
