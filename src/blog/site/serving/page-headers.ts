import { createHash } from 'node:crypto';
import { isLoopback } from '../../../guard/http/origin.ts';
import { type Directives, directivesFor, type PageNeeds, policyOf } from '../../../web/headers.ts';
import type { Look } from '../../look/look.ts';
import type { SiteContext } from '../context.ts';

/** Where common services send their data, by the host of their script. */
const KNOWN_COLLECTORS: Record<string, string[]> = {
  'www.googletagmanager.com': ['*.google-analytics.com', '*.analytics.google.com', '*.googletagmanager.com'],
  'static.cloudflareinsights.com': ['cloudflareinsights.com'],
};

/** Browsers keep windows apart only on a secure origin, and without that the script could open the admin site. */
export function analyticsOf({ look, origin, previewer }: SiteContext): Look['analytics'] {
  const isSecure = origin.startsWith('https:') || isLoopback(new URL(origin));
  return isSecure && !previewer ? look.analytics : null;
}

function covers(source: string, origin: string): boolean {
  const [name = ''] = source.split(':');
  const { hostname } = new URL(origin);
  return name.startsWith('*.') ? hostname.endsWith(name.slice(1)) : hostname === name;
}

/**
 * An analytics script runs on the admin site's origin, perhaps in the browser of someone who may approve. So it can
 * neither fetch a page of this origin, nor post a form to it, nor reach into a window that it opens.
 */
export function headersFor(context: SiteContext, needs: PageNeeds = {}): Record<string, string> {
  const { site, look, origin, previewer } = context;
  // Lighthouse reads it from within the page, and otherwise reports it as broken.
  const robots = `${origin}/robots.txt`;
  const directives: Directives = {
    ...directivesFor({ ...needs, imageHosts: site.imageHosts }),
    'connect-src': [robots],
  };
  if (previewer) {
    const framed = { 'style-src': ["'self'", "'unsafe-inline'"], 'frame-ancestors': ["'self'"] };
    return { 'Content-Security-Policy': policyOf({ ...directives, ...framed }) };
  }
  const analytics = analyticsOf(context);
  if (!analytics) return { 'Content-Security-Policy': policyOf(directives) };

  const collectors = [analytics.host, ...(KNOWN_COLLECTORS[analytics.host] ?? []), ...look.analyticsHosts]
    .filter((host) => !covers(host, origin))
    .map((host) => `https://${host}`);
  const hashes = analytics.scripts
    .filter(({ code }) => code.trim())
    .map(({ code }) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`);
  return {
    'Content-Security-Policy': policyOf({
      ...directives,
      'script-src': ["'self'", `https://${analytics.host}`, ...hashes],
      'connect-src': [robots, ...collectors],
      'img-src': [...(directives['img-src'] ?? []), ...collectors],
      'worker-src': ["'none'"],
      'form-action': [`${origin}/search`],
    }),
    'Cross-Origin-Opener-Policy': 'same-origin',
    // Some services tell the site by the Referer of their requests.
    'Referrer-Policy': 'strict-origin-when-cross-origin',
  };
}
