// A stand-in OpenID Connect provider on loopback, and a browser that can visit it.
import { OAuth2Issuer, OAuth2Service } from 'oauth2-mock-server';
import { readCompanySettings } from '../../src/cli/company-settings.ts';
import { startBlog } from '../support/blog.ts';
import { serveOnLoopback } from '../support/http.ts';

export const CLIENT_SECRET = 'dummy~client_secret.1-2';
export const HANA = { sub: 'hana-1', email: 'hana@corp.example', email_verified: true, name: '山田 花' };

/** Set `idToken` and `userInfo` to what it should say, and `intercept` to answer a request in its place. */
export async function startProvider() {
  const issuer = new OAuth2Issuer();
  await issuer.keys.generate('RS256');
  const service = new OAuth2Service(issuer);
  const self = { service, idToken: HANA, userInfo: {}, intercept: undefined, paths: [] };
  service.on('beforeTokenSigning', ({ payload }) => Object.assign(payload, self.idToken));
  service.on('beforeUserinfo', ({ body }) => Object.assign(body, { sub: self.idToken.sub }, self.userInfo));
  const { origin, stop } = await serveOnLoopback((request, response) => {
    self.paths.push(request.url.split('?')[0]);
    if (!self.intercept?.(request, response)) service.requestHandler(request, response);
  });
  issuer.url = origin;
  const env = {
    RINGI_OIDC_ISSUER: origin,
    RINGI_OIDC_CLIENT_ID: 'ringi-blog',
    RINGI_OIDC_CLIENT_SECRET: CLIENT_SECRET,
    RINGI_OIDC_DOMAINS: 'corp.example',
  };
  return Object.assign(self, { origin, stop, env });
}

/** Unlike `visitor`, it keeps several cookies. */
export function browserAt(origin, extraHeaders = {}) {
  const cookies = new Map();
  const self = {
    cookies,
    async request(path, init = {}) {
      const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
      const headers = { cookie, ...extraHeaders, ...init.headers };
      const response = await fetch(new URL(path, origin), { redirect: 'manual', ...init, headers });
      for (const line of response.headers.getSetCookie()) {
        const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
        if (value) cookies.set(name, value);
        else cookies.delete(name);
      }
      return response;
    },
    text: async (path) => (await self.request(path)).text(),
    post: (path, fields = {}) =>
      self.request(path, { method: 'POST', body: new URLSearchParams(fields), headers: { origin } }),
    isSignedIn: async () => (await self.request('/admin/account')).status === 200,
    /** Goes to the provider, and gives the path to which that sends the browser back. */
    async visitProvider(next = '') {
      const start = await self.request(`/admin/sign-in/company?${new URLSearchParams({ next })}`);
      const answer = await fetch(start.headers.get('location'), { redirect: 'manual' });
      const { pathname, search } = new URL(answer.headers.get('location'));
      return pathname + search;
    },
    signInAtProvider: async (next) => self.request(await self.visitProvider(next)),
  };
  return self;
}

export async function startCompanyBlog({ env, ...options } = {}) {
  const provider = await startProvider();
  const site = await startBlog({ ...options, company: readCompanySettings({ ...provider.env, ...env }) });
  return {
    ...site,
    provider,
    /** Signs in from a new browser, as the person that the ID token describes. */
    async arrive(idToken = HANA, userInfo = {}) {
      Object.assign(provider, { idToken, userInfo });
      const browser = browserAt(site.origin);
      const response = await browser.signInAtProvider();
      return { browser, problem: alertIn(await response.text()), isIn: await browser.isSignedIn() };
    },
  };
}

export function alertIn(html) {
  return /role="alert"[^>]*>([^<]*)/.exec(html)?.[1].replaceAll('&#39;', "'");
}

export async function entriesOf({ db }, action) {
  const rows = await db.selectFrom('audit').selectAll().where('action', '=', action).orderBy('id').execute();
  return rows.map(({ admin_id, detail }) => ({ admin_id, ...JSON.parse(detail) }));
}
