import { text } from 'node:stream/consumers';
import { serveOnLoopback } from './http.ts';

export const REPOSITORY = 'acme/shop';
export const GITHUB_TOKEN = 'dummy-github-token';

const API = 'https://api.github.com';
const urls = (base, names) => Object.fromEntries(names.split(' ').map((name) => [`${name}_url`, `${base}/${name}`]));
const now = () => new Date().toISOString().replace(/\.\d+/, '');
const USER = {
  ...{
    login: 'octocat',
    id: 1,
    node_id: 'U',
    gravatar_id: '',
    type: 'User',
    site_admin: false,
    url: `${API}/users/octocat`,
  },
  ...urls(
    `${API}/users/octocat`,
    'avatar events followers following gists html organizations received_events repos starred subscriptions',
  ),
};

function authored(id, url, html_url, body) {
  return {
    id,
    node_id: `N${id}`,
    url,
    html_url,
    body,
    user: USER,
    author_association: 'NONE',
    created_at: now(),
    updated_at: now(),
  };
}

export function problem(status, message, extra = {}, headers = {}) {
  return { status, headers, data: { message, documentation_url: 'https://docs.github.com/rest', ...extra } };
}

/** A stand-in for the part of GitHub's REST API that the issues server uses. `github-stand-in.test.ts` checks it. */
export async function startGitHub() {
  const issues = [];
  const comments = [];
  const exchanges = [];
  /** Each takes the next request's place. It is given a function that carries the request out. */
  const mishaps = [];

  function addIssue({ title, body = '', labels = [], state = 'open', isPull, repository = REPOSITORY }) {
    const number = issues.length + 1;
    const url = `${API}/repos/${repository}/issues/${number}`;
    const html = `https://github.com/${repository}/${isPull ? 'pull' : 'issues'}/${number}`;
    issues.push({
      ...authored(number, url, html, body),
      ...urls(url, 'comments events labels'),
      ...{ number, title, state, locked: false, assignee: null, milestone: null, closed_at: null, comments: 0 },
      repository_url: `${API}/repos/${repository}`,
      labels: labels.map((name) => ({ name })),
      ...(isPull && { pull_request: { url, html_url: html, diff_url: html, patch_url: html } }),
    });
    return issues.at(-1);
  }

  function addComment(issue, body) {
    const id = comments.length + 1;
    issue.comments++;
    comments.push({
      ...authored(id, `${issue.url}/comments/${id}`, `${issue.html_url}#issuecomment-${id}`, body),
      issue_url: issue.url,
    });
    return comments.at(-1);
  }

  function route({ method, path, query, body }) {
    const paged = (all, wrap = (items) => items) => {
      const [size, page] = [Number(query.per_page ?? 30), Number(query.page ?? 1)];
      const headers = page * size < all.length ? { link: `<${API}${path}?page=${page + 1}>; rel="next"` } : {};
      return { status: 200, headers, data: wrap(all.slice((page - 1) * size, page * size)) };
    };
    if (path === '/search/issues') {
      // It heeds no qualifier, so that a test sees what the server itself keeps out.
      const words = query.q
        .replace(/\S+:("[^"]*"|\S+)|"/g, '')
        .split(' ')
        .filter(Boolean);
      const found = issues
        .filter(({ title }) => words.every((word) => title.includes(word)))
        .map((issue) => ({ ...issue, score: 1 }));
      return paged(found, (items) => ({
        total_count: found.length,
        incomplete_results: false,
        search_type: 'lexical',
        items,
      }));
    }
    const [isOurs, number, isComments] =
      new RegExp(`^/repos/${REPOSITORY}/issues(?:/(\\d+)(/comments)?)?$`).exec(path) ?? [];
    const issue = issues[number - 1];
    if (!isOurs || (number && !issue)) return problem(404, 'Not Found');
    if (method === 'POST' && issue) return { status: 201, data: addComment(issue, body.body) };
    if (method === 'POST')
      return { status: 201, data: addIssue({ ...body, labels: github.mayPush ? body.labels : [] }) };
    if (isComments) return paged(comments.filter(({ issue_url }) => issue_url === issue.url));
    return issue ? { status: 200, data: issue } : paged(issues.filter(({ url }) => url.includes(REPOSITORY)).reverse());
  }

  let openRequests = 0;
  let lastWriteAt = -Infinity;

  /** GitHub's best practices, which it may enforce at any time: one request at a time, and writes a second apart. */
  function arrivesTooSoon(method) {
    const followsWrite = method === 'POST' && Date.now() < lastWriteAt + 1000;
    if (method === 'POST') lastWriteAt = Date.now();
    return ++openRequests > 1 || followsWrite;
  }

  const { origin, stop } = await serveOnLoopback(async (incoming, response) => {
    const isTooSoon = arrivesTooSoon(incoming.method);
    const { pathname: path, searchParams } = new URL(incoming.url, origin);
    const { method, headers } = incoming;
    const request = {
      method,
      path,
      headers,
      query: Object.fromEntries(searchParams),
      body: JSON.parse((await text(incoming)) || 'null'),
    };
    const isWrongToken = headers.authorization && headers.authorization !== `Bearer ${GITHUB_TOKEN}`;
    const refusal =
      (isWrongToken && problem(401, 'Bad credentials')) ||
      (isTooSoon && problem(403, 'You have exceeded a secondary rate limit', {}, { 'retry-after': '60' }));
    const answer = refusal || (await (mishaps.shift() ?? ((carryOut) => carryOut()))(() => route(request)));
    openRequests--;
    exchanges.push({ ...request, answer: structuredClone(answer) });
    if (!answer) return response.destroy();
    response
      .writeHead(answer.status, { 'content-type': 'application/json; charset=utf-8', ...answer.headers })
      .end(JSON.stringify(answer.data));
  });

  const github = { origin, stop, issues, comments, exchanges, mishaps, addIssue, addComment, mayPush: true };
  return github;
}
