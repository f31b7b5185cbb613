import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { GitHub } from './github.ts';
import { defineTool, ISSUE, type Issue, issueFields, page, READS, stringUpTo } from './schemas.ts';

const PAGE_SIZE = 20;
/** GitHub gives no more than 1,000 results of a search. */
const LAST_PAGE = 1000 / PAGE_SIZE;

const SEARCH_RESULT = z.object({ items: z.array(ISSUE), incomplete_results: z.boolean().optional() });

/** Words and phrases with nothing left that GitHub reads as a qualifier or an operator. */
function termsOf(query: string): string[] {
  const terms = (query.match(/"[^"]*"|[^\s"]+/g) ?? []).map((term) => term.replace(/["():\\\p{Cc}]+/gu, ' ').trim());
  return terms
    .filter(Boolean)
    .map((term) => (/^[\p{L}\p{N}_]+$/u.test(term) && !/^(AND|OR|NOT)$/i.test(term) ? term : `"${term}"`));
}

/** A second check, in case GitHub still reads part of a query as a qualifier. */
function belongsTo({ repository }: GitHub, { repository_url = '', html_url }: Issue): boolean {
  const name = repository.toLowerCase();
  return repository_url
    ? repository_url.toLowerCase().endsWith(`/repos/${name}`)
    : html_url.toLowerCase().includes(`/${name}/issues/`);
}

export const searchIssues = defineTool({
  name: 'search_issues',
  title: 'Search issues',
  description:
    "Returns this repository's `issues` that match, without bodies and without pull requests, and `next_page`. Use it before create_issue, to avoid a duplicate. Without a query it lists the newest, which also shows an issue that is too new for the search index.",
  input: z.strictObject({
    query: stringUpTo(256)
      .default('')
      .describe('Words or "a phrase", at most 256 characters. Qualifiers such as repo: are taken as plain words.'),
    state: z.enum(['open', 'closed', 'all']).default('all').describe('open, closed or all (default).'),
    labels: z
      .array(z.string().regex(/^[^",\\\p{Cc}]{1,50}$/u, 'give a name of up to 50 characters, with no quote or comma'))
      .max(10)
      .default([])
      .describe('Up to 10 labels that an issue must all have.'),
    page: page.describe('next_page from the previous call. Default: 1.'),
  }),
  hints: READS,
  async run({ query, state, labels, page }, github) {
    const terms = termsOf(query);
    const paging = { per_page: PAGE_SIZE, page };
    const present = (issues: Issue[], hasNextPage: boolean): Record<string, unknown> => ({
      issues: issues.filter((issue) => !issue.pull_request && belongsTo(github, issue)).map(issueFields),
      next_page: hasNextPage ? page + 1 : null,
    });

    if (!terms.length) {
      const filter = { state, ...(labels.length && { labels: labels.join(',') }) };
      const { data, hasNextPage } = await github.send(
        'GET /repos/{owner}/{repo}/issues',
        { ...filter, ...paging },
        z.array(ISSUE),
      );
      return present(data, hasNextPage);
    }
    if (page > LAST_PAGE)
      throw new EnglishRefusal('GitHub gives only the first 1,000 results of a search. Use more words.');
    const qualifiers = [
      `repo:${github.repository}`,
      'is:issue',
      ...(state === 'all' ? [] : [`is:${state}`]),
      ...labels.map((name) => `label:"${name}"`),
    ];
    // Octokit leaves a + in `q` as it is, which GitHub then reads as a space: C++ would be searched as C.
    const { data, hasNextPage } = await github.send(
      'GET /search/issues{?q,per_page,page}',
      { q: [...qualifiers, ...terms].join(' '), ...paging },
      SEARCH_RESULT,
    );
    return {
      ...present(data.items, hasNextPage && page < LAST_PAGE),
      ...(data.incomplete_results && { note: "GitHub's search timed out, so some matches may be missing." }),
    };
  },
});
