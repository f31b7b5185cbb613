import { expect, test } from 'vitest';
import { DAY, EMAIL, PASSWORD, setClock, startBlog } from '../support/blog.ts';
import { visitor } from '../support/http.ts';
import { onEachDatabase } from '../support/needs.ts';

onEachDatabase((database) => {
  test('an invitation makes one admin, with the invited email, within 7 days', async () => {
    const { signInWithPassword, origin } = await startBlog({ database });
    const admin = await signInWithPassword();
    const invite = async (email) =>
      /\/admin\/join\?code=[\w-]+/.exec(await (await admin.post('/admin/admins', { email })).text())[0];
    const join = async (link) =>
      (await visitor(origin).post(link, { email: 'other@example.com', password: PASSWORD })).status;
    const [link, withdrawn, late] = [
      await invite('New@example.com'),
      await invite('b@example.com'),
      await invite('c@example.com'),
    ];
    await admin.post('/admin/admins/uninvite', { email: 'b@example.com' });

    expect(await join(link), 'the first use').toBe(303);
    expect(await join(link), 'the second use').toBe(403);
    expect(await join(withdrawn), 'a withdrawn link').toBe(403);
    expect(await (await signInWithPassword('new@example.com')).text('/admin/admins')).not.toContain('other@');
    setClock(Date.now() + 8 * DAY);
    expect(await join(late)).toBe(403);
  });

  test('changing a password takes the old one, and signs other browsers out', async () => {
    const { signInWithPassword, origin } = await startBlog({ database });
    const [here, elsewhere] = [await signInWithPassword(), await signInWithPassword()];
    const password = 'a whole new password';
    expect((await here.post('/admin/account/password', { current: 'wrong', password })).status).toBe(403);
    await here.post('/admin/account/password', { current: PASSWORD, password });
    expect([await here.status('/admin'), await elsewhere.status('/admin')]).toEqual([200, 303]);
    expect((await visitor(origin).post('/admin/sign-in', { email: EMAIL, password })).status).toBe(303);
  });
});
