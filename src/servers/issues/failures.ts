import { z } from 'zod';
import { proxyErrorOf } from '../../base/http/proxy.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { oneLine, shorten } from '../../base/text.ts';

export interface GitHubResponse {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

export class GitHubFailure extends EnglishRefusal {
  /** GitHub may have carried the request out. */
  readonly isOutcomeUnknown: boolean;
  readonly what: string;

  constructor(what: string, fix: string, isOutcomeUnknown = false) {
    super(`${what} ${fix}`, 'upstream');
    this.what = what;
    this.isOutcomeUnknown = isOutcomeUnknown;
  }
}

const DETAIL = z.object({ field: z.string(), code: z.string(), message: z.string() }).partial();
const ERROR = z.object({
  message: z.string(),
  errors: z
    .array(z.union([z.string(), DETAIL]))
    .optional()
    .catch(undefined),
});

function reasonIn({ data }: GitHubResponse): string {
  const { message = '', errors = [] } = ERROR.safeParse(data).data ?? {};
  const details = errors.map((one) =>
    typeof one === 'string' ? one : [one.field, one.message ?? one.code].filter(Boolean).join(': '),
  );
  return shorten(oneLine([message, ...details].filter(Boolean).join('; ')), 500);
}

/** Primary and secondary limits both come as 403 or 429. With no time given, GitHub asks for a minute, and longer each time. */
export function rateLimitOf(
  response: GitHubResponse,
  timesInARow: number,
): { until: number; isSecondary: boolean } | undefined {
  const { status, headers } = response;
  if (status !== 403 && status !== 429) return undefined;
  const retryAfter = Number(headers['retry-after']);
  const isExhausted = String(headers['x-ratelimit-remaining']) === '0';
  const saysSecondary = /secondary rate limit/i.test(reasonIn(response));
  if (!retryAfter && !isExhausted && !saysSecondary && status !== 429) return undefined;
  const reset = isExhausted ? Number(headers['x-ratelimit-reset']) * 1000 - Date.now() : 0;
  const wait = retryAfter * 1000 || reset || 60_000 * 2 ** Math.min(timesInARow, 6);
  return { until: Date.now() + Math.max(1000, wait), isSecondary: saysSecondary || !isExhausted };
}

export function explainResponse(response: GitHubResponse, repository: string): GitHubFailure {
  const { status, headers } = response;
  const needed = headers['x-accepted-github-permissions'] ?? 'read and write access to Issues';
  const fixes: Record<number, string> = {
    401: "The server's GITHUB_TOKEN is wrong or has expired. The user has to replace it.",
    403: `Unless the issue is locked or the repository archived, the user has to give GITHUB_TOKEN ${needed} on ${repository}.`,
    404: `Check the number. GitHub also says this when GITHUB_TOKEN is missing or can't see ${repository}.`,
    410: `The issue was deleted, or ${repository} has issues turned off. Do not try again.`,
    422: `Change what it names. For a search, it can also mean that GITHUB_TOKEN can't see ${repository}.`,
  };
  const moved = `The issue was transferred or the repository renamed. This server stays within ${repository}, so the user has to restart it with the new name.`;
  const fix =
    fixes[status] ??
    (status < 400 ? moved : status >= 500 ? 'Try again later; see githubstatus.com.' : 'Check the arguments.');
  const reason = reasonIn(response);
  return new GitHubFailure(`GitHub answered HTTP ${status}${reason && ` (${reason})`}.`, fix, status >= 500);
}

export function explainNetworkError(error: Error, apiUrl: string): GitHubFailure {
  const proxyError = proxyErrorOf(error);
  if (proxyError) return new GitHubFailure(`GitHub could not be reached. ${proxyError.message}`, proxyError.fix);
  const code = String((error.cause as { cause?: { code?: string } } | undefined)?.cause?.code);
  const wasNeverSent = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/.test(code);
  const what = `GitHub at ${new URL(apiUrl).host} ${wasNeverSent ? 'could not be reached' : 'did not answer'} (${oneLine(error.message) || code}).`;
  return new GitHubFailure(what, 'Check the network and GITHUB_API_URL.', !wasNeverSent);
}
