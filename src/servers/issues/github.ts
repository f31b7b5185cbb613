import { request } from '@octokit/request';
import type { z } from 'zod';
import type { Log } from '../../base/log.ts';
import { VERSION } from '../../base/package.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { type Answer, explainAnswer, explainSilence, GitHubFailure, rateLimitOf } from './failures.ts';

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
  /** When each write with no known outcome was sent, by what it would have made. */
  readonly inDoubt = new Map<string, number>();

  readonly #options: GitHubOptions;
  /** Requests during a rate limit can get a token banned. Search has a primary limit of its own. */
  readonly #heldUntil = { search: 0, core: 0 };
  #secondaryStrikes = 0;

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

  async send<Shape extends z.ZodType>(
    route: `${'GET' | 'POST'} /${string}`,
    parameters: Record<string, unknown>,
    shape: Shape,
  ): Promise<{ data: z.output<Shape>; hasNextPage: boolean }> {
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
    const answer: Answer = await request(route, {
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
    }).catch((error) => error.response ?? Promise.reject(explainSilence(error, apiUrl)));

    const limit = rateLimitOf(answer, this.#secondaryStrikes);
    this.#secondaryStrikes = limit?.isSecondary ? this.#secondaryStrikes + 1 : 0;
    if (limit) {
      for (const held of limit.isSecondary ? (['search', 'core'] as const) : ([bucket] as const))
        this.#heldUntil[held] = limit.until;
      throw new GitHubFailure(
        `GitHub's ${limit.isSecondary ? 'secondary ' : ''}rate limit was reached (HTTP ${answer.status}).`,
        waitUntil(limit.until),
      );
    }
    if (answer.status >= 300) throw explainAnswer(answer, repository);
    const parsed = shape.safeParse(answer.data);
    if (!parsed.success)
      throw new GitHubFailure("GitHub's answer was cut short, or is not the API's.", 'Check GITHUB_API_URL.', true);
    return { data: parsed.data, hasNextPage: /rel="next"/.test(String(answer.headers.link)) };
  }

  #refuseWhileLimited(bucket: 'search' | 'core'): void {
    const until = this.#heldUntil[bucket];
    if (until > Date.now())
      throw new GitHubFailure("GitHub's rate limit still holds, so nothing was sent.", waitUntil(until));
  }
}

function waitUntil(time: number): string {
  return `Wait ${Math.ceil((time - Date.now()) / 1000)} s, until ${new Date(time).toISOString()}.`;
}
