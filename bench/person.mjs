import { ADMIN } from './blogs.mjs';

/** The blog's owner in the admin site. Anything but success throws. */
export async function signIn(origin) {
  let cookie = '';
  async function post(path, fields = {}) {
    const body = new URLSearchParams(fields);
    const response = await fetch(origin + path, {
      method: 'POST',
      redirect: 'manual',
      headers: { origin, cookie },
      body,
    });
    if (response.status !== 303) throw new Error(`${path} gave ${response.status}`);
    return response;
  }
  async function read(path) {
    const response = await fetch(origin + path, { redirect: 'manual', headers: { cookie } });
    if (!response.ok) throw new Error(`${path} gave ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  }
  [cookie] = (await post('/admin/sign-in', ADMIN)).headers.getSetCookie()[0].split(';');
  return { post, read };
}
