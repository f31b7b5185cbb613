import { expect } from 'vitest';
import { locationFlags } from '../../support/command.ts';
import { fieldsOf } from '../../support/forms.ts';
import { visitor } from '../../support/http.ts';
import { connectOverHttp, postMessage } from '../../support/mcp.ts';

/** The blog's address stays the same from one start to the next, as behind a proxy. Nothing is ever sent to it. */
export const PUBLIC_ORIGIN = 'https://blog.example';

export const pathOf = (url) => url.replace(PUBLIC_ORIGIN, '');

/** Runs `ringi serve`, and gives the ways to that blog: its commands, its pages and its endpoint. */
export async function serveBlog(release, location, flags = []) {
  const place = release.place();
  const where = locationFlags(location);
  const server = await place.serve([...where, '--url', PUBLIC_ORIGIN, '--rate-limit', '100000', ...flags]);
  const origin = `http://127.0.0.1:${/port (\d+)/.exec(server.output.stdout)[1]}`;

  function browser(cookie = '') {
    const self = Object.assign(visitor(origin), { cookie });
    const { post } = self;
    self.post = (path, fields) => post(path, fields, { origin: PUBLIC_ORIGIN });
    /** Sends a form that must be taken, and gives the page that it answers with. */
    self.submit = async (path, fields) => {
      const response = await self.post(path, fields);
      const page = await response.text();
      expect(response.status, `${path}: ${page}`).toBeLessThan(400);
      return page;
    };
    self.decide = async ({ review_url }, verb, fields) => {
      const page = pathOf(review_url);
      await self.submit(`${page}/${verb}`, { ...fieldsOf(await self.text(page)), ...fields });
    };
    return self;
  }

  return {
    release,
    place,
    origin,
    publicOrigin: PUBLIC_ORIGIN,
    link: pathOf(server.link),
    reader: browser(),
    browser,
    run: (args, input) => place.run([...args, ...where], input),
    connect: async (token, era) => release.watch(await connectOverHttp(`${origin}/api/mcp`, token, era)),
    statusFor: async (token, path = '/api/mcp') => (await postMessage(origin + path, token)).status,
    /** A signed-in browser, or nothing if the sign-in is refused. */
    async signIn({ email, password }) {
      const self = browser();
      return (await self.post('/admin/sign-in', { email, password })).status === 303 ? self : undefined;
    },
    async stop() {
      server.child.kill('SIGTERM');
      expect((await server.finished).code, 'the exit code after SIGTERM').toBe(0);
    },
  };
}
