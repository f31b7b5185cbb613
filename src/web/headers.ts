import type { MiddlewareHandler } from 'hono';
import { PLAYER_ORIGINS } from './players.ts';

export interface PageNeeds {
  imageHosts?: string[];
  scripts?: boolean;
  /** It shows an article's body, which has a script of its own. */
  hasBody?: boolean;
  hasEmbed?: boolean;
  hasMath?: boolean;
  hasDiagram?: boolean;
  /** Browsers hold each redirect after a form to `form-action`, and an app's may go anywhere. */
  formLeadsAway?: boolean;
  /** It frames the preview of a look. */
  framesOwnPage?: boolean;
}

/** A browser checks the policy again after a redirect, and GitHub sends every image to a host of this kind. */
function withRedirectTargets(host: string): string[] {
  return host === 'github.com' ? [host, '*.githubusercontent.com'] : [host];
}

/** The sources of each directive. One without any falls back to `default-src`. */
export type Directives = Record<string, string[]>;

/** Each page gets only what it needs. None gets inline script, or anything from a host that no person allowed. */
export function directivesFor(needs: PageNeeds): Directives {
  const { imageHosts = [], scripts, hasBody, hasEmbed, hasMath, hasDiagram, formLeadsAway, framesOwnPage } = needs;
  const when = (isNeeded: boolean | undefined, ...sources: string[]): string[] => (isNeeded ? sources : []);
  return {
    'default-src': ["'none'"],
    // KaTeX and Mermaid place things with inline styles. An author can write none.
    'style-src': ["'self'", ...when(hasMath || hasDiagram, "'unsafe-inline'")],
    'connect-src': when(scripts, "'self'"),
    'font-src': when(hasMath, "'self'"),
    'script-src': when(scripts || hasBody, "'self'"),
    'frame-src': [...when(hasEmbed, ...PLAYER_ORIGINS), ...when(framesOwnPage, "'self'")],
    'img-src': [
      "'self'",
      ...when(hasDiagram, 'blob:'),
      ...imageHosts.flatMap(withRedirectTargets).map((host) => `https://${host}`),
    ],
    'form-action': when(!formLeadsAway, "'self'"),
    'base-uri': ["'none'"],
    'frame-ancestors': ["'none'"],
  };
}

export function policyOf(directives: Directives): string {
  return Object.entries(directives)
    .flatMap(([name, sources]) => (sources.length ? `${name} ${sources.join(' ')}` : []))
    .join('; ');
}

export function contentSecurityPolicy(needs: PageNeeds = {}): string {
  return policyOf(directivesFor(needs));
}

function addMissing({ headers }: Response, defaults: Record<string, string>): void {
  for (const [name, value] of Object.entries(defaults)) if (!headers.has(name)) headers.set(name, value);
}

/** A header that the route has set wins, and so does one from a middleware further in. */
export function defaultHeaders(headers: Record<string, string>): MiddlewareHandler {
  return async (c, next) => {
    await next();
    addMissing(c.res, headers);
  };
}

/**
 * What a page has unless it sets another value. Three common ones are left out on purpose:
 * - Cross-Origin-Resource-Policy, since feed readers and chat apps show the blog's images on their own pages.
 * - Cross-Origin-Opener-Policy, since an app that opens the consent page in a popup hears the answer through its opener.
 * - Strict-Transport-Security, which binds a host for months. That is for the operator to set, where TLS ends.
 */
export const PAGE_HEADERS = {
  'Cache-Control': 'no-cache',
  'Content-Security-Policy': contentSecurityPolicy(),
  'Origin-Agent-Cluster': '?1',
  // Under `no-referrer`, browsers would send `Origin: null` with our own forms.
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
  'X-Download-Options': 'noopen',
  'X-Frame-Options': 'DENY',
  'X-Permitted-Cross-Domain-Policies': 'none',
  'X-XSS-Protection': '0',
};

export const pageHeaders = defaultHeaders(PAGE_HEADERS);

/** The Cache-Control of an address that names its content's version. */
export const KEEP_FOR_GOOD = 'public, max-age=31536000, immutable';

export const PRIVATE_HEADERS = { 'Cache-Control': 'private, no-store', 'X-Robots-Tag': 'noindex' };
