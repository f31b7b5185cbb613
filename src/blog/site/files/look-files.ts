// The files that are made from the blog's look.
import { html as escaped } from 'hono/html';
import { sha256 } from '../../../base/secrets.ts';
import { DEFAULT_ACCENT, readableIn } from '../../look/colours.ts';
import type { Look } from '../../look/look.ts';
import type { SiteContext } from '../context.ts';
import { initialOf } from '../pages/words.ts';

/** The owner's CSS comes last, so that it wins, and so that a block which it leaves open swallows nothing. */
export function lookCss({ accent, css }: Look): string {
  if (!accent) return css;
  const [light, dark] = [readableIn('light', accent), readableIn('dark', accent)];
  return `:root{--brand:${accent};--accent:${light};--link:${light}}
@media screen and (prefers-color-scheme:dark){:root{--accent:${dark};--link:${dark}}}
${css}`;
}

/** For a blog without an icon: the first letter of its name, on its colour. */
export function initialIcon({ site, look }: SiteContext): string {
  const colour = readableIn('light', look.accent || DEFAULT_ACCENT);
  return String(
    escaped`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="${colour}"/><text x="16" y="23.5" fill="#fff" font-family="sans-serif" font-size="21" font-weight="700" text-anchor="middle">${initialOf(site.name)}</text></svg>`,
  );
}

export function versionOf(content: string): string {
  return sha256(content).slice(0, 10);
}

/** Browsers keep an icon for long, so another icon has another address. */
export function iconUrl(context: SiteContext): string {
  const { icon } = context.look;
  return icon ? `/icon.png?v=${versionOf(icon.id)}` : `/icon.svg?v=${versionOf(initialIcon(context))}`;
}
