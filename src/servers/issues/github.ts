import { request } from '@octokit/request';
import type { z } from 'zod';
import type { Log } from '../../base/log.ts';
import { VERSION } from '../../base/package.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { explainNetworkError, explainResponse, GitHubFailure, type GitHubResponse, rateLimitOf } from './failures.ts';

/** GitHub itself gives up on a request after 10 s. */
const TIMEOUT_MS = 20_000;

export interface GitHubOptions {
  repository: string;
  apiUrl: string;
  token: string | undefined;
  log: Log;
}

/** GitHub's REST API for one repository. It never sends a request twice. */
export class GitHub {
  readonly repository: string;
  readonly log: Log;
  /** When each write whose outcome is unknown was sent. The key names what it would have created. */
  readonly unconfirmedWrites = new Map<string, number>();

  readonly #options: GitHubOptions;
  /** Requests during a rate limit can get a token banned. Search has a primary limit of its own. */
  readonly #limitedUntil = { search: 0, core: 0 };
  #secondaryLimitsInARow = 0;

  constructor(options: GitHubOptions) {
    const { repository, apiUrl, token } = options;
    if (!/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(repository)) throw new EnglishRefusal('Name the repository as OWNER/REPO.');
    if (!/^https?:$/.test(URL.parse(apiUrl)?.protocol ?? ''))
      throw new EnglishRefusal('GITHUB_API_URL is not an http or https address.');
    if (token && /[^!-~]/.test(token)) throw new EnglishRefusal('GITHUB_TOKEN holds a character that no token has.');
    this.repository = repository;
    this.log = options.log;
    this.#options = options;
  }

  async send<Schema extends z.ZodType>(
    route: `${'GET' | 'POST'} /${string}`,
    parameters: Record<string, unknown>,
    schema: Schema,
  ): Promise<{ data: z.output<Schema>; hasNextPage: boolean }> {
    const { repository, apiUrl, token } = this.#options;
    const isWrite = route.startsWith('POST');
    if (isWrite && !token)
      throw new GitHubFailure(
        'GitHub needs a token for this.',
        'Give the server GITHUB_TOKEN, under "env" in its entry.',
      );
    const bucket = route.includes('/search/') ? 'search' : 'core';
    this.#refuseWhileLimited(bucket);

    const [owner, repo] = repository.split('/');
    const response: GitHubResponse = await request(route, {
      ...(bucket === 'core' && { owner, repo }),
      ...parameters,
      baseUrl: apiUrl.replace(/\/+$/, ''),
      headers: {
        accept: 'application/vnd.github+json',
        'x-github-api-version': '2022-11-28',
        'user-agent': `ringi/${VERSION}`,
        ...(token && { authorization: `Bearer ${token}` }),
      },
      // A redirect is how GitHub points to another repository.
      request: { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS), log: this.log },
    }).catch((error) => error.response ?? Promise.reject(explainNetworkError(error, apiUrl)));

    const limit = rateLimitOf(response, this.#secondaryLimitsInARow);
    this.#secondaryLimitsInARow = limit?.isSecondary ? this.#secondaryLimitsInARow + 1 : 0;
    if (limit) {
      for (const limited of limit.isSecondary ? (['search', 'core'] as const) : ([bucket] as const))
        this.#limitedUntil[limited] = limit.until;
      throw new GitHubFailure(
        `GitHub's ${limit.isSecondary ? 'secondary ' : ''}rate limit was reached (HTTP ${response.status}).`,
        waitUntil(limit.until),
      );
    }
    if (response.status >= 300) throw explainResponse(response, repository);
    const parsed = schema.safeParse(response.data);
    if (!parsed.success)
      throw new GitHubFailure("GitHub's answer was cut short, or is not the API's.", 'Check GITHUB_API_URL.', true);
    return { data: parsed.data, hasNextPage: /rel="next"/.test(String(response.headers.link)) };
  }

  #refuseWhileLimited(bucket: 'search' | 'core'): void {
    const until = this.#limitedUntil[bucket];
    if (until > Date.now())
      throw new GitHubFailure("GitHub's rate limit has not reset yet, so nothing was sent.", waitUntil(until));
  }
}

function waitUntil(time: number): string {
  return `Wait ${Math.ceil((time - Date.now()) / 1000)} s, until ${new Date(time).toISOString()}.`;
}
