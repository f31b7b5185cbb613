import { unescape as decodePercents } from 'node:querystring';
import type { Dispatcher } from 'undici';
import { ProxyError, type ProxySetting, proxyFor } from './proxy.ts';

type Undici = typeof import('undici');

/** By default, undici gives up after 300 s of silence. */
const NO_TIME_LIMITS = { headersTimeout: 0, bodyTimeout: 0 };
/** Behind a proxy, only the proxy is looked up and connected to. */
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_(CONNECT_TIMEOUT|PRX_CONN))$/;

/** By the proxy's address, or '' for none. */
const dispatchers = new Map<string, Dispatcher>();

/**
 * `fetch` through the user's proxy, with no time limit but the caller's signal. It throws a `ProxyError` when the proxy
 * is at fault. It is Node's own `fetch` with another dispatcher, since libraries check for Node's `Response` class.
 */
export const httpFetch: typeof fetch = async (input, init) => {
  const undici = (await import('undici')).default;
  let proxy: ProxySetting | undefined;
  let host = '';
  // Each step of a redirect is routed by itself.
  const dispatch: Dispatcher['dispatch'] = (options, handler) => {
    const url = new URL(options.origin ?? '');
    host = url.host;
    proxy = proxyFor(url);
    return dispatcherFor(undici, proxy).dispatch(options, handler);
  };
  try {
    return await fetch(input, { ...init, dispatcher: { dispatch } } as RequestInit);
  } catch (error) {
    throw (proxy && error instanceof TypeError && asProxyError(error.cause, proxy, host)) || error;
  }
};

function dispatcherFor(undici: Undici, proxy: ProxySetting | undefined): Dispatcher {
  const key = proxy?.value ?? '';
  const dispatcher =
    dispatchers.get(key) ?? (proxy ? createProxyAgent(undici, proxy) : new undici.Agent(NO_TIME_LIMITS));
  dispatchers.set(key, dispatcher);
  return dispatcher;
}

function createProxyAgent({ Pool, ProxyAgent }: Undici, proxy: ProxySetting): Dispatcher {
  const address = proxy.value.includes('://') ? proxy.value : `http://${proxy.value}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // A password with a / or a # in it can parse, as a host and a path.
  if (!url || !/^https?:$/.test(url.protocol) || `${url.pathname}${url.search}${url.hash}` !== '/') {
    const fix = `Set ${proxy.variable} like http://USER:PASSWORD@HOST:PORT, with any symbol in the password percent-encoded.`;
    throw new ProxyError(proxy, 'is not the address of an HTTP proxy', fix);
  }
  const credentials = url.username && decodePercents(`${url.username}:${url.password}`);
  return new ProxyAgent({
    uri: url.origin,
    token: credentials ? `Basic ${Buffer.from(credentials).toString('base64')}` : undefined,
    // Proxies often allow a tunnel only to port 443, so plain HTTP is forwarded.
    proxyTunnel: false,
    // Limits given to the agent itself would not reach the connections that forward.
    factory: (origin, options) => new Pool(origin, { ...options, ...NO_TIME_LIMITS }),
  });
}

function asProxyError(cause: unknown, proxy: ProxySetting, host: string): ProxyError | undefined {
  if (cause instanceof ProxyError) return cause;
  const bypass = 'or add the host to NO_PROXY';
  // `fetch` wraps the refusal of a tunnel once more.
  for (let inner = cause; inner instanceof Error; inner = inner.cause) {
    const { code = '', syscall } = inner as NodeJS.ErrnoException;
    const status = /^Proxy .*\((\d+)\)/.exec(inner.message)?.[1];
    if (status === '407') {
      const fix = `Put your user name and password in ${proxy.variable}, like http://USER:PASSWORD@HOST:PORT.`;
      return new ProxyError(proxy, 'wants a valid user name and password (HTTP 407)', fix);
    }
    if (status) {
      const fix = `Check the address and that the proxy allows it, ${bypass}.`;
      return new ProxyError(proxy, `did not connect to ${host} (HTTP ${status})`, fix);
    }
    if (UNREACHABLE.test(code) || syscall === 'connect')
      return new ProxyError(proxy, `can't be reached (${code})`, `Check ${proxy.variable}, ${bypass}.`);
  }
  return undefined;
}
