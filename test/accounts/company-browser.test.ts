import { expect, test } from 'vitest';
import { findAdmin } from '../../src/accounts/people/admin-queries.ts';
import { invite } from '../../src/accounts/people/invitations.ts';
import { launch, press, seriousFindings } from '../support/browser.ts';
import { serveOnLoopback } from '../support/http.ts';
import { connectOverHttp } from '../support/mcp.ts';
import { describeWith } from '../support/needs.ts';
import { oauthApp, register } from '../support/oauth.ts';
import { HANA, startCompanyBlog } from './provider.ts';

/** A blog whose provider shows a page of its own first, as a real one does. */
async function openCompanyBlog(env) {
  const site = await startCompanyBlog({ env: { RINGI_OIDC_NAME: 'Corp', ...env } });
  site.provider.intercept = ({ url }, response) =>
    url.startsWith('/authorize') &&
    !url.endsWith('&agreed') &&
    response.setHeader('content-type', 'text/html').end(`<a href="${url}&agreed">Continue</a>`);
  const { newPage, complaints } = await launch();
  const page = await newPage();
  async function signInAtProvider(link = 'Sign in with Corp') {
    await page.getByRole('link', { name: link }).click();
    await page.getByRole('link', { name: 'Continue' }).click();
  }
  return { ...site, site, page, complaints, signInAtProvider };
}

describeWith('chromium', 'company sign-in in a browser', () => {
  test("in the middle of an app's OAuth sign-in, after a try with the wrong account", async () => {
    const { site, provider, page, complaints, signInAtProvider } = await openCompanyBlog();
    const redirect_uri = `${(await serveOnLoopback((_, response) => response.end('Done'))).origin}/callback`;
    const app = await oauthApp(
      site,
      (await (await register(site, { redirect_uris: [redirect_uri] })).json()).client_id,
    );
    const state = 'a b+c&d=日本%2F';
    await page.goto(site.origin + app.url({ redirect_uri, state }));

    provider.idToken = { ...HANA, email: 'hana@other.example' };
    await signInAtProvider();
    await page.getByText('has no account or invitation').waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    provider.idToken = HANA;
    await signInAtProvider('Use another account');
    await page.getByText(`asks to use this blog as ${HANA.email}`).waitFor();
    await press(page, 'Allow');
    await page.waitForURL(/\/callback\?code=/);

    const answer = Object.fromEntries(new URL(page.url()).searchParams);
    expect(answer.state).toBe(state);
    const { call } = await connectOverHttp(site.endpoint, (await app.exchange(answer, { redirect_uri })).access_token);
    expect((await call('create_article', { title: 'a', body: 'b' })).id).toBe(1);
    expect(complaints).toEqual([expect.stringContaining('status of 403')]);
  });

  test("from an invitation's page with passwords off, then Back, then forms that outlive their session", async () => {
    const { blog, person, origin, page, complaints, signInAtProvider } = await openCompanyBlog({
      RINGI_OIDC_ONLY: '1',
    });
    await page.goto(`${origin}/admin/join?code=${await invite(blog, person, { email: HANA.email, role: 'editor' })}`);
    expect(await seriousFindings(page)).toEqual([]);
    await signInAtProvider();
    await page.waitForURL(`${origin}/admin`);
    expect((await findAdmin(blog, 'email', HANA.email)).role).toBe('editor');
    await page.goBack();
    await page.getByRole('link', { name: 'Continue' }).click();
    await page.waitForURL(`${origin}/admin`);

    await page.goto(`${origin}/admin/tokens`);
    await page.getByLabel('Name').fill('My laptop');
    await blog.db.deleteFrom('session').execute();
    await page.locator('main form button.primary').click();
    await signInAtProvider();
    await page.getByText('Your sign-in had ended').waitFor();
    expect(await page.getByLabel('Name').inputValue()).toBe('My laptop');

    await page.goto(`${origin}/admin/articles/new`);
    await page.locator('.cm-editor').waitFor();
    await page.getByLabel('Title').fill('Typed before the end');
    await blog.db.deleteFrom('session').execute();
    await page.keyboard.press('Control+s');
    await signInAtProvider();
    await page.getByText('Text that you had not saved is back').waitFor();
    expect(await page.getByLabel('Title').inputValue()).toBe('Typed before the end');
    expect(complaints).toEqual([]);
  });
});
