// Reads HTTPS_PROXY, HTTP_PROXY and NO_PROXY. Undici's own reader knows no address ranges, sends loopback to the
// proxy, and doesn't tell which way a request went.
import { BlockList, isIP } from 'node:net';

export interface ProxySetting {
  variable: string;
  value: string;
}

/** A request that never reached its server, because the proxy is wrongly set, is unreachable or refused it. */
export class ProxyError extends Error {
  readonly fix: string;

  constructor(proxy: ProxySetting, problem: string, fix: string) {
    super(`The proxy ${describeProxy(proxy)} ${problem}.`);
    this.fix = fix;
  }
}

/** Libraries wrap what their `fetch` throws, so this follows `cause`. */
export function proxyErrorOf(error: unknown): ProxyError | undefined {
  for (let inner = error, depth = 0; inner instanceof Error && depth < 6; depth++) {
    if (inner instanceof ProxyError) return inner;
    inner = inner.cause;
  }
  return undefined;
}

/** Masks up to the last @, since the value may be no valid URL. */
export function describeProxy({ variable, value }: ProxySetting): string {
  return `${value.replace(/^(\w+:\/\/)?.*@/s, '$1***@')} (${variable})`;
}

export function isLoopbackHost(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** The proxy that a request to this URL goes through, if any. */
export function proxyFor(url: URL): ProxySetting | undefined {
  // To a proxy, these would mean the proxy's own computer.
  if (isLoopbackHost(url.hostname) || url.hostname === '0.0.0.0' || url.hostname.endsWith('.localhost')) return;
  const proxy = settingOf(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy');
  const exceptions = settingOf('no_proxy')?.value.toLowerCase() ?? '';
  return proxy && !exceptions.split(/[\s,]+/).some((entry) => entry && covers(entry, url)) ? proxy : undefined;
}

/** The lower-case name comes first, as it does for curl. */
function settingOf(name: string): ProxySetting | undefined {
  const settings = [name, name.toUpperCase()].map((variable) => ({
    variable,
    value: process.env[variable]?.trim() ?? '',
  }));
  return settings.find(({ value }) => value);
}

/** An entry of NO_PROXY is `*`, a domain with its subdomains, an address or a range. A port narrows it. */
function covers(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '');
  if (isIP(host)) return isInRange(host, name.replace(/[[\]]/g, ''));
  return `.${host}`.endsWith(`.${name.replace(/^\*?\.|\.$/g, '')}`);
}

function isInRange(address: string, range: string): boolean {
  const [family, allBits] = isIP(address) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const [, start = '', bits = allBits] = /^([^/]*)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(start) !== isIP(address) || Number(bits) > allBits) return false;
  const list = new BlockList();
  list.addSubnet(start, Number(bits), family);
  return list.check(address, family);
}
