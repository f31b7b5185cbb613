import { addAdmin } from '../../src/accounts/people/admins.ts';
import { personFor } from '../../src/accounts/sessions.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { setRoute } from '../../src/blog/publishing/route.ts';
import { EMAIL, signInByLink, startBlog } from './blog.ts';
import { connectOverHttp } from './mcp.ts';

export const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, ' ')
    .replaceAll('&quot;', '"')
    .replaceAll('&#39;', "'")
    .replace(/\s+/g, ' ');

export const pageOf = ({ approval_id }) => `/admin/approvals/${approval_id}`;

/**
 * A blog with its owner, and with these people, given as `{ aoki: 'writer' }`. Each is signed in and has an app.
 * In a route, their names stand for their emails.
 */
export async function startTeam(roles, { route, notRequester = false, names = {}, password, ...options } = {}) {
  const site = await startBlog(options);
  const team = {};
  for (const [key, role] of Object.entries(roles)) {
    const email = `${key}@example.com`;
    const admin = await addAdmin(site.blog, OPERATOR, { email, name: names[key] ?? key, role, password });
    const token = await site.newToken({ email, name: 'Claude' });
    team[key] = { ...withBrowser(await signInByLink(site, email)), email, token, person: personFor(admin) };
    team[key].app = await connectOverHttp(site.endpoint, token, options.era);
    team[key].propose = async (fields, more) => {
      const { id } = await team[key].app.call('create_article', { title: 'Hello', body: 'First words.', ...fields });
      return team[key].app.call('publish_article', { id, revision: 1, ...more });
    };
  }
  const withEmails = (step) => step.replace(/\w+/g, (word) => team[word]?.email ?? word);
  const changeRoute = (steps, notRequester = false) =>
    setRoute(site.blog, OPERATOR, { steps: steps.map(withEmails), notRequester });
  if (route) await changeRoute(route, notRequester);
  const read = ({ approval_id }) => site.call('get_approval', { approval_id });
  return { ...site, ...team, team, changeRoute, read, chief: withBrowser(await signInByLink(site, EMAIL)) };
}

export function withBrowser(browser) {
  return {
    browser,
    approve: (request, fields) => browser.post(`${pageOf(request)}/approve`, fields),
    reject: (request, fields) => browser.post(`${pageOf(request)}/reject`, fields),
    comment: (request, fields) =>
      browser.post(`${pageOf(request)}/comments`, { revision: request.revision, ...fields }),
    see: async (what) => textOf(await browser.text(typeof what === 'string' ? what : pageOf(what))),
  };
}
