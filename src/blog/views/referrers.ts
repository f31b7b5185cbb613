/** What stands in the place of a host. No host has brackets. */
export const REFERRERS = {
  /** The browser named no page: a bookmark, a typed address, and many apps. */
  none: '(none)',
  own: '(this blog)',
  /** An address that is not kept, or a host for which there was no room. */
  other: '(other)',
} as const;

const MAX_HOST_LENGTH = 100;
/** Android names an app, such as android-app://com.slack/. */
const SCHEMES = ['https:', 'http:', 'android-app:'];
const DOMAIN_NAME = /^([a-z0-9_-]+\.)+[a-z][a-z0-9-]*$/;
const PRIVATE_NAME = /\.(localhost|local|localdomain|internal|intranet|lan|home|corp|arpa)$/;
/** As in ec2-203-0-113-5.compute.amazonaws.com. */
const HOLDS_ADDRESS = /\d{1,3}([.-]\d{1,3}){3}/;

/** In lower case, without a final dot, and without `www.` before a domain. */
export function plainHost(host: string): string {
  return host.toLowerCase().replace(/^www\.(?=.+\..)|\.$/g, '');
}

/** All that is kept of a Referer header. */
export function referrerOf(header: string | undefined, publicUrl: URL): string {
  if (!header) return REFERRERS.none;
  const url = URL.parse(header);
  if (!url || !SCHEMES.includes(url.protocol)) return REFERRERS.other;
  const host = plainHost(url.hostname);
  if (host === plainHost(publicUrl.hostname)) return REFERRERS.own;
  const isDomainName = host.length <= MAX_HOST_LENGTH && DOMAIN_NAME.test(host);
  return isDomainName && !PRIVATE_NAME.test(host) && !HOLDS_ADDRESS.test(host) ? host : REFERRERS.other;
}
