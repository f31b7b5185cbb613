import { request } from '@octokit/request';
import type { z } from 'zod';
import { httpFetch } from '../../base/http/fetch.ts';
import type { Log } from '../../base/log.ts';
import { VERSION } from '../../base/package.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { explainNetworkError, explainResponse, GitHubFailure, type GitHubResponse, rateLimitOf } from './failures.ts';
import { RequestQueue, type Sleep } from './request-queue.ts';

/** GitHub itself gives up on a request after 10 s. */
const TIMEOUT_MS = 20_000;

export interface GitHubOptions {
  repository: string;
  apiUrl: string;
  token: string | undefined;
  log: Log;
  sleep?: Sleep;
}

type Route = `${'GET' | 'POST'} /${string}`;

interface Page<Schema extends z.ZodType> {
  data: z.output<Schema>;
  hasNextPage: boolean;
}

/** GitHub's REST API for one repository. It never sends a request twice. */
export class GitHub {
  readonly repository: string;
  readonly log: Log;
  /** The writes that are waiting or being sent, each by a key that names what it creates. */
  readonly writesUnderWay = new Set<string>();
  /** When each write whose outcome is unknown was given up, by the same key. */
  readonly unconfirmedWrites = new Map<string, number>();

  readonly #options: GitHubOptions;
  readonly #queue: RequestQueue;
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
    this.#queue = new RequestQueue(options.sleep);
  }

  async send<Schema extends z.ZodType>(
    route: Route,
    parameters: Record<string, unknown>,
    schema: Schema,
    cancel?: AbortSignal,
  ): Promise<Page<Schema>> {
    const sendNow = (): Promise<Page<Schema>> => this.#sendNow(route, parameters, schema);
    if (route.startsWith('GET')) return this.#queue.read(sendNow);
    if (!this.#options.token)
      throw new GitHubFailure(
        'GitHub needs a token for this.',
        'Give the server GITHUB_TOKEN, under "env" in its entry.',
      );
    return this.#queue.write(sendNow, cancel);
  }

  async #sendNow<Schema extends z.ZodType>(
    route: Route,
    parameters: Record<string, unknown>,
    schema: Schema,
  ): Promise<Page<Schema>> {
    const { repository, apiUrl, token } = this.#options;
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
      request: { fetch: httpFetch, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS), log: this.log },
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
