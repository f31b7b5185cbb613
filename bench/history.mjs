// How much slower the pages get when a team's history is ten times as long.
import { sql } from 'kysely';
import { makeSignInLink } from '../src/accounts/people/sign-in-links.ts';
import { OPERATOR } from '../src/audit/actor.ts';
import { closeBlog } from '../src/blog/open.ts';
import { cachedBackup, flagsOf, restoredBlog } from './blogs.mjs';
import { compare, mcpRequest } from './measure.mjs';
import { serve } from './processes.mjs';
import { addWaiting, GATEWAY_FILE, openTeam, writeHistory } from './team.mjs';

const DAYS = 200;
const WAITING = 20;
const REQUESTS_EACH_ROUND = 21;

/** Gives the headers of their requests. */
async function signInByLink(blog, origin, { email }) {
  const link = `${origin}/admin/sign-in/link?code=${await makeSignInLink(blog, OPERATOR, email)}`;
  const { headers } = await fetch(link, { method: 'POST', headers: { origin }, redirect: 'manual' });
  return { origin, cookie: headers.getSetCookie()[0].split(';')[0] };
}

/** Each is a request, a text that its answer must have, and perhaps something to do before it. */
async function workOn(team, origin, { articles, calls }) {
  const [editor, owner, writer] = await Promise.all(
    ['editor', 'owner', 'writer'].map((role) => signInByLink(team.blog, origin, team[role][0])),
  );
  const page = (path, expected, headers = editor) => ({ request: { path, headers }, expected });
  const list = (input) => ({
    request: mcpRequest(team.writer[0].blog.token, 'tools/call', { name: 'list_approvals', arguments: input }),
    expected: 'next_cursor',
  });
  let isAllowed = false;
  async function emptyPageCache() {
    isAllowed = !isAllowed;
    const form = { method: 'POST', headers: owner, body: new URLSearchParams({ host: 'example.com' }) };
    const path = `/admin/settings/image-hosts/${isAllowed ? 'allow' : 'remove'}`;
    const { status } = await fetch(origin + path, { ...form, redirect: 'manual' });
    if (status !== 303) throw new Error(`${path} gave ${status}`);
  }
  return {
    'Inbox, waiting for me': page('/admin/approvals', 'Start reviewing'),
    'Inbox, asked by me': page('/admin/approvals?view=asked', 'Earlier', writer),
    'Inbox, all requests': page('/admin/approvals?view=all', 'Earlier'),
    'Review of an article': page(`/admin/approvals/${articles[1].id}`, '修正しました'),
    'Review of a call': page(`/admin/approvals/${calls[0].id}`, '障害の対応'),
    'Index, uncached': { ...page('/', 'topic-cloud', {}), before: emptyPageCache },
    list_approvals: list({}),
    'list_approvals, expired': list({ state: 'expired' }),
  };
}

async function startSide(days, postgres) {
  const sources = ['bench/articles.mjs', 'bench/team.mjs'];
  const backup = await cachedBackup(`${days}-days`, sources, (blog) => writeHistory(blog, days));
  const { blog, location } = await restoredBlog(backup, postgres);
  const team = await openTeam(blog);
  const waiting = await addWaiting(team, WAITING, days + 1);
  // PostgreSQL would do this by itself within a minute, in the middle of the rounds.
  if (postgres) await sql`vacuum analyze`.execute(blog.db);
  const server = await serve({ flags: [...flagsOf(location), '--gateway', GATEWAY_FILE] });
  const stop = () => Promise.all([server.stop(), team.gateway.pool.close(), closeBlog(blog)]);
  return { team, origin: server.origin, work: await workOn(team, server.origin, waiting), stop };
}

/** The median time to an answer, in microseconds. */
async function timeOneByOne(origin, { request, expected, before }) {
  const times = [];
  while (times.length < REQUESTS_EACH_ROUND) {
    await before?.();
    const began = performance.now();
    const body = await (await fetch(origin + request.path, request)).text();
    times.push((performance.now() - began) * 1000);
    if (!body.includes(expected)) throw new Error(`Wrong answer from ${request.path}: ${body.slice(0, 300)}`);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

async function compareSides(label, large, small) {
  for (const name of Object.keys(small.work)) {
    const timeOf = (side) => () => timeOneByOne(side.origin, side.work[name]);
    await compare(`${name}: ${label}`, { unit: 'µs', warmUps: 2 }, timeOf(large), timeOf(small));
  }
}

export async function history(postgres) {
  const [small, large] = [await startSide(DAYS, postgres), await startSide(10 * DAYS, postgres)];
  await compareSides('10× history', large, small);
  await addWaiting(large.team, 9 * WAITING, 10 * DAYS + 1 + WAITING);
  await compareSides('and 10× waiting', large, small);
  await Promise.all([small.stop(), large.stop()]);
}
