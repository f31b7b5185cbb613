import { expect, test } from 'vitest';
import { EMAIL, PASSWORD, smallPng, startBlog } from '../../support/blog.ts';
import { controlsOf, problemOf } from '../../support/forms.ts';

const REVISION = '/admin/articles/1/revisions/1';
const ARTICLE = { title: 'Hello', slug: 'hello', body: 'Words', base_revision: '1' };
const SITE = { name: 'Blog', description: 'Typed', language: 'ja', timeZone: 'Asia/Tokyo' };

test.each([
  ['a past time', `${REVISION}/schedule`, { zone: 'UTC', time: '2001-01-01T09:00' }, 400, 'time', 'has passed'],
  [
    'a time that a zone skips',
    `${REVISION}/schedule`,
    { zone: 'America/New_York', time: '2027-03-14T02:30' },
    400,
    'time',
    'no such time',
  ],
  ['no time', `${REVISION}/schedule`, { zone: 'America/New_York', time: '' }, 400, 'time', 'Choose a date'],
  [
    'a wrong password',
    '/admin/account/password',
    { current: 'not the password', password: PASSWORD },
    403,
    'current',
    'is wrong',
  ],
  [
    'a short password',
    '/admin/account/password',
    { current: PASSWORD, password: 'tiny' },
    400,
    'password',
    '10 to 128',
  ],
  ['a name of dots', '/admin/account', { name: '...' }, 400, 'name', 'more than dots'],
  ['a bad host', '/admin/settings/image-hosts/allow', { host: 'not a "host"' }, 400, 'host', 'not a host name'],
  ['a blank blog name', '/admin/settings', { ...SITE, name: ' ' }, 400, 'name', 'is empty'],
  ['an unknown zone', '/admin/settings', { ...SITE, timeZone: 'Tokyo' }, 400, 'timeZone', 'not a time zone'],
  ['a blank token name', '/admin/tokens', { name: ' ', days: '7', scope: 'read' }, 400, 'name', 'is empty'],
  ['too many days', '/admin/tokens', { name: 'phone', days: '9999' }, 400, 'days', 'whole days'],
  ["an admin's email", '/admin/admins', { email: EMAIL }, 409, 'email', 'already has an account'],
  ['a topic with a comma', '/admin/topics/rename', { from: 'Go', to: 'a,b' }, 400, 'to', 'holds a comma'],
  ['no file', '/admin/images', {}, 400, 'image', 'one file'],
  ['a bad slug', '/admin/articles/1', { ...ARTICLE, slug: 'Not OK' }, 400, 'slug', 'lowercase'],
  ['a bad cover', '/admin/articles/1', { ...ARTICLE, cover_image: 'a.png' }, 400, 'cover_image', 'Upload it first'],
])('a form with %s comes back with its input and the message', async (_, path, fields, status, field, message) => {
  const { draft, signIn } = await startBlog();
  await draft({ topics: ['Go', '設計'] });
  const admin = await signIn();
  const response = await admin.post(path, fields);
  const html = await response.text();
  expect(response.status).toBe(status);
  expect(problemOf(html)).toEqual({ field, message: expect.stringContaining(message) });
  for (const [name, value] of Object.entries(fields)) {
    const controls = controlsOf(html).filter((control) => control.name === name);
    if (controls[0].type === 'password') expect(html, name).not.toContain(value);
    else if (['language', 'timeZone', 'scope'].includes(name))
      expect(html, name).toMatch(new RegExp(`<option value="${value}" selected|name="${name}"[^>]*><option>${value}<`));
    else
      expect(
        controls.map((control) => control.value),
        name,
      ).toContain(value);
  }
  expect(await admin.status(path), 'its address, opened again').toBe(200);
});

test.each([
  ['cancelling no schedule', '/admin/articles/1/unschedule', {}, /Nothing is scheduled.*Save draft/s],
  ['disabling oneself', '/admin/admins/disable', { email: EMAIL }, /Another owner has to.*Invite/s],
  [
    'publishing against another live revision',
    `${REVISION}/publish`,
    { live_revision: '7' },
    /live changed.*Publish revision 1/s,
  ],
])('the refusal of %s is at the top of its page', async (_, path, fields, page) => {
  const { draft, signIn } = await startBlog();
  await draft();
  const admin = await signIn();
  expect(await (await admin.post(path, fields)).text()).toMatch(page);
  expect(await admin.status(path)).toBe(200);
});

test('a wrong sign-in keeps the email, and says so beside the password', async () => {
  const { reader } = await startBlog();
  const html = await (await reader.post('/admin/sign-in', { email: EMAIL, password: 'not the password' })).text();
  expect(problemOf(html)).toEqual({ field: 'password', message: 'The email or the password is wrong.' });
  expect(controlsOf(html).map(({ value }) => value)).toEqual([EMAIL, undefined]);
});

test('each form that worked says so', async () => {
  const { draft, signIn, call, secondAgent } = await startBlog();
  await draft({ topics: ['Go'] });
  await secondAgent();
  const image = new URL((await call('upload_image', { alt: '', data_base64: await smallPng() })).url).pathname;
  const admin = await signIn();
  for (const [path, fields, message] of [
    [`${REVISION}/schedule`, { zone: 'UTC', time: '2999-01-01T09:00' }, 'The schedule is set.'],
    ['/admin/articles/1/unschedule', {}, 'The schedule is cancelled.'],
    [`${REVISION}/publish`, {}, 'Published.'],
    ['/admin/articles/1/unpublish', {}, 'Unpublished.'],
    ['/admin/topics/rename', { from: 'Go', to: 'Golang' }, 'The topic is renamed'],
    [`${REVISION}/restore`, { base_revision: 2 }, 'now the newest revision'],
    ['/admin/trash/1', {}, 'moved to the trash'],
    ['/admin/trash/1/restore', {}, 'Restored'],
    ['/admin/trash/empty', {}, 'Erased'],
    [`/admin${image}/delete`, {}, 'The image is deleted.'],
    ['/admin/settings', SITE, 'Saved.'],
    ['/admin/settings/image-hosts/allow', { host: 'a.example' }, 'now show'],
    ['/admin/settings/image-hosts/remove', { host: 'a.example' }, 'no longer show'],
    ['/admin/tokens/2/revoke', {}, 'Revoked.'],
    ['/admin/admins/disable', { email: 'second@example.com' }, 'is disabled'],
    ['/admin/admins/enable', { email: 'second@example.com' }, 'is enabled'],
    ['/admin/account', { name: 'New' }, 'Saved.'],
    ['/admin/account/password', { current: PASSWORD, password: 'a whole new password' }, 'password is changed'],
  ]) {
    const html = await admin.text((await admin.post(path, fields)).headers.get('location'));
    expect(/data-done="\w+">([^<]*)/.exec(html)?.[1], path).toContain(message);
  }
});
