import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { EnglishRefusal } from '../../base/refusal.ts';
import { type Answer, explainFailure, isUnresolved, requestOnce } from './download-request.ts';

const AT_ONCE = { inAll: 8, forEachHost: 3 };
const TIMEOUT_SECONDS = 30;
const MAX_REDIRECTS = 5;
const RETRIES = { count: 2, usualSeconds: 1, maxSeconds: 10 };
/** After so many time-outs or failed look-ups in a row, a host is given up. */
const MAX_SILENCES = 3;

const REDIRECTS = [301, 302, 303, 307, 308];
const BUSY = [429, 503];

export interface DownloadOptions {
  /** For one file, with its redirects and retries. Waiting for its turn doesn't count. */
  timeoutSeconds?: number;
  /** For tests: one IP address that counts as public. */
  allowedAddress?: string;
}

export type Downloader = (url: string) => Promise<Uint8Array>;

interface Host {
  whenFree: LimitFunction;
  silences: number;
}

/** What one download may still use. */
interface Allowance {
  milliseconds: number;
  retries: number;
}

function failure(sentence: string): EnglishRefusal {
  return new EnglishRefusal(sentence, 'upstream');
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

/** Make one for each run: it keeps the queues, and remembers which hosts don't answer. */
export function createDownloader({
  timeoutSeconds = TIMEOUT_SECONDS,
  allowedAddress,
}: DownloadOptions = {}): Downloader {
  const whenFree = pLimit(AT_ONCE.inAll);
  const hosts = new Map<string, Host>();

  function hostOf({ host: name }: URL): Host {
    const host = hosts.get(name) ?? { whenFree: pLimit(AT_ONCE.forEachHost), silences: 0 };
    hosts.set(name, host);
    return host;
  }

  async function ask(url: URL, allowance: Allowance): Promise<Answer> {
    const host = hostOf(url);
    if (host.silences >= MAX_SILENCES) {
      throw failure(`${url.host} was not tried, since it gave no answer ${MAX_SILENCES} times in a row.`);
    }
    const start = performance.now();
    const signal = AbortSignal.timeout(Math.max(0, Math.ceil(allowance.milliseconds)));
    try {
      const answer = await requestOnce(url, signal, allowedAddress);
      host.silences = 0;
      return answer;
    } catch (error) {
      host.silences = signal.aborted || isUnresolved(error) ? host.silences + 1 : 0;
      if (error instanceof EnglishRefusal) throw error;
      if (signal.aborted) throw failure(`${url.host} did not send the file within ${timeoutSeconds} s.`);
      throw failure(explainFailure(error, url.host));
    } finally {
      allowance.milliseconds -= performance.now() - start;
    }
  }

  /** While it waits, it keeps its place with the busy host, and leaves its place in the shared queue to others. */
  async function askUntilNotBusy(url: URL, allowance: Allowance): Promise<Answer> {
    for (;;) {
      const answer = await whenFree(ask, url, allowance);
      if (!BUSY.includes(answer.status) || !allowance.retries) return answer;
      const wait = millisecondsToWait(answer);
      if (wait > RETRIES.maxSeconds * 1000 || wait >= allowance.milliseconds) return answer;
      allowance.retries--;
      allowance.milliseconds -= wait;
      await sleep(wait);
    }
  }

  return async (address) => {
    let url = webUrl(address);
    if (!url) throw new EnglishRefusal('The address is not an http or https URL.');
    const allowance: Allowance = { milliseconds: timeoutSeconds * 1000, retries: RETRIES.count };
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { status, headers, body }: Answer = await hostOf(url).whenFree(askUntilNotBusy, url, allowance);
      if (body) return body;
      if (!REDIRECTS.includes(status) || !headers.location) {
        throw failure(`${url.host} answered ${status} (${STATUS_CODES[status] ?? 'an unknown status'}).`);
      }
      // Node reads a header as Latin-1, and servers put Japanese file names there as UTF-8.
      const next = webUrl(Buffer.from(headers.location, 'latin1').toString(), url);
      if (!next) throw failure(`${url.host} redirected to an address that is not an http or https URL.`);
      url = next;
    }
    throw failure(`The address redirects more than ${MAX_REDIRECTS} times.`);
  };
}
