import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { proxyFor } from '../../base/http/proxy.ts';
import { Refusal } from '../../base/refusal.ts';
import { type Answer, type DownloadKind, explainFailure, isUnresolved, requestOnce } from './download-request.ts';

const AT_ONCE = { inAll: 8, forEachHost: 3 };
const TIMEOUT_SECONDS = 30;
const MAX_REDIRECTS = 5;
const RETRIES = { count: 2, usualSeconds: 1, maxSeconds: 10 };
/** After so many time-outs or failed look-ups in a row, a host is given up. */
const MAX_UNANSWERED = 3;

const REDIRECTS = [301, 302, 303, 307, 308];
const BUSY = [429, 503];
/** How it fails where only a proxy may reach other hosts. */
const NO_CONNECTION = /^download\.(unresolved|refused|cut_short|failed|too_slow|given_up)$/;

export interface DownloadOptions {
  /** For one file, with its redirects and retries. Waiting for its turn doesn't count. */
  timeoutSeconds?: number;
  /** Ends every download that is under way or still waiting. */
  deadline?: AbortSignal;
  /** For tests: one IP address that counts as public. */
  allowedAddress?: string;
}

export interface Downloaded {
  bytes: Uint8Array;
  /** Its `Content-Type`, or nothing. */
  type: string;
  /** Where its redirects ended. */
  url: string;
}

/** For an image, unless told otherwise. */
export type Downloader = (url: string, kind?: DownloadKind) => Promise<Downloaded>;

interface Host {
  whenFree: LimitFunction;
  unanswered: number;
}

/** What one download may still use. */
interface Budget {
  milliseconds: number;
  retries: number;
}

function webUrl(address: string, base?: URL): URL | undefined {
  const url = URL.parse(address, base?.href);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/** `Retry-After` is a number of seconds or a date. */
function millisecondsToWait({ headers: { 'retry-after': asked = '' } }: Answer): number {
  const milliseconds = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  return Number.isNaN(milliseconds) ? RETRIES.usualSeconds * 1000 : Math.max(0, milliseconds);
}

/** No download goes through the user's proxy: that would resolve the name itself, perhaps to a private address. */
function withProxyHint(error: unknown, url: URL): unknown {
  const proxy = proxyFor(url);
  if (!proxy || !(error instanceof Refusal) || !NO_CONNECTION.test(error.reason.key)) return error;
  return new Refusal('download.not_through_proxy', { reason: error.reason, variable: proxy.variable }, 'upstream');
}

/** Make one for each run: it keeps the queues, and remembers which hosts don't answer. */
export function createDownloader({
  timeoutSeconds = TIMEOUT_SECONDS,
  deadline,
  allowedAddress,
}: DownloadOptions = {}): Downloader {
  const whenFree = pLimit(AT_ONCE.inAll);
  const hosts = new Map<string, Host>();

  function hostOf({ host: name }: URL): Host {
    const host = hosts.get(name) ?? { whenFree: pLimit(AT_ONCE.forEachHost), unanswered: 0 };
    hosts.set(name, host);
    return host;
  }

  async function ask(url: URL, kind: DownloadKind, budget: Budget): Promise<Answer> {
    const host = hostOf(url);
    if (deadline?.aborted) throw new Refusal('download.out_of_time', {}, 'upstream');
    if (host.unanswered >= MAX_UNANSWERED) {
      throw new Refusal('download.given_up', { host: url.host, count: MAX_UNANSWERED }, 'upstream');
    }
    const start = performance.now();
    const signal = AbortSignal.timeout(Math.max(0, Math.ceil(budget.milliseconds)));
    try {
      const answer = await requestOnce(
        url,
        kind,
        deadline ? AbortSignal.any([signal, deadline]) : signal,
        allowedAddress,
      );
      host.unanswered = 0;
      return answer;
    } catch (error) {
      host.unanswered = signal.aborted || isUnresolved(error) ? host.unanswered + 1 : 0;
      if (error instanceof Refusal) throw error;
      if (deadline?.aborted) throw new Refusal('download.out_of_time', {}, 'upstream');
      if (signal.aborted)
        throw new Refusal('download.too_slow', { host: url.host, seconds: timeoutSeconds }, 'upstream');
      throw explainFailure(error, url.host);
    } finally {
      budget.milliseconds -= performance.now() - start;
    }
  }

  /** While it waits, it keeps its place with the busy host, and leaves its place in the shared queue to others. */
  async function askUntilNotBusy(url: URL, kind: DownloadKind, budget: Budget): Promise<Answer> {
    for (;;) {
      const answer = await whenFree(ask, url, kind, budget);
      if (!BUSY.includes(answer.status) || !budget.retries) return answer;
      const wait = millisecondsToWait(answer);
      if (wait > RETRIES.maxSeconds * 1000 || wait >= budget.milliseconds) return answer;
      budget.retries--;
      budget.milliseconds -= wait;
      await sleep(wait, undefined, { signal: deadline }).catch(() => {});
    }
  }

  async function askInTurn(url: URL, kind: DownloadKind, budget: Budget): Promise<Answer> {
    try {
      return await hostOf(url).whenFree(askUntilNotBusy, url, kind, budget);
    } catch (error) {
      throw withProxyHint(error, url);
    }
  }

  return async (address, kind = 'image') => {
    let url = webUrl(address);
    if (!url) throw new Refusal('download.not_web', {});
    const budget: Budget = { milliseconds: timeoutSeconds * 1000, retries: RETRIES.count };
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { status, headers, body }: Answer = await askInTurn(url, kind, budget);
      if (body) return { bytes: body, type: headers['content-type'] ?? '', url: url.href };
      if (!REDIRECTS.includes(status) || !headers.location) {
        const name = STATUS_CODES[status] ?? 'an unknown status';
        throw new Refusal('download.status', { host: url.host, status, name }, 'upstream');
      }
      // Node reads a header as Latin-1, and servers put Japanese file names there as UTF-8.
      const next = webUrl(Buffer.from(headers.location, 'latin1').toString(), url);
      if (!next) throw new Refusal('download.redirect_not_web', { host: url.host }, 'upstream');
      url = next;
    }
    throw new Refusal('download.too_many_redirects', { count: MAX_REDIRECTS }, 'upstream');
  };
}
