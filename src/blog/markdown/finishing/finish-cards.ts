// It can match tags by pattern, since every `<` of the author's has been escaped.
import { smallImagePath } from '../image-sizes.ts';
import { classifyImage } from '../images.ts';
import { type Player, playerForPage, playerOf } from '../players.ts';

/** What another site said of one of its pages, when a person had that fetched. A text that it did not give is empty. */
export interface LinkPreview {
  url: string;
  title: string;
  description: string;
  site_name: string;
  /** The path of an upload. */
  image: string | null;
  /** For a page whose own address does not tell it. */
  player: string | null;
}

/** In CSS pixels. A screen usually has two of its own to each. */
const PICTURE_WIDTH = { card: 230, player: 704 };

/** The same as the parser's, which serving a stored page would otherwise have to load. */
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? '');

function pictureOf(preview: LinkPreview | undefined, width: number): string {
  const source = classifyImage(preview?.image ?? '');
  if (source.kind !== 'own') return '';
  const src = smallImagePath(source.id, 2 * width);
  return `<img src="${src}" alt="" width="${width}" loading="lazy" decoding="async">`;
}

/** With line breaks, since a feed reader shows it without our styles. `address` is HTML already. */
function textOf(url: string, address: string, preview: LinkPreview | undefined): string {
  const { host } = new URL(url);
  const { title = '', description = '', site_name = '' } = preview ?? {};
  // The host comes first and stands apart, since a page can give itself any name.
  const site = site_name && site_name !== host ? ` <bdi>${escapeHtml(site_name)}</bdi>` : '';
  const lines = [
    title ? `<strong>${escapeHtml(title)}</strong>` : `<span class="link-address">${address}</span>`,
    description && `<span class="link-description">${escapeHtml(description)}</span>`,
    `<small><span class="link-host">${escapeHtml(host)}</span>${site}</small>`,
  ];
  return `<span class="link-text">${lines.filter(Boolean).join('<br>')}</span>`;
}

function playerOfCard(url: string, preview: LinkPreview | undefined): Player | undefined {
  return playerOf(url) ?? (preview?.player ? playerForPage(url, preview.player) : undefined);
}

/** A player is a card too, until `embeds.js` gives it a button. */
export function finishCards(stored: string, previews: LinkPreview[]): { html: string; hasEmbed: boolean } {
  const byUrl = new Map(previews.map((preview) => [preview.url, preview]));
  let hasEmbed = false;
  const html = stored.replace(/<a data-card="([a-z-]+)" href="([^"]*)">([^<]*)<\/a>/g, (_, kind, href, address) => {
    const url = href.replaceAll('&amp;', '&');
    const preview = byUrl.get(url);
    const player = kind === 'may-play' ? playerOfCard(url, preview) : undefined;
    hasEmbed ||= !!player;
    const data = player ? ` data-player="${escapeHtml(player.url)}" data-service="${player.service}"` : '';
    const content = textOf(url, address, preview) + pictureOf(preview, PICTURE_WIDTH[player ? 'player' : 'card']);
    return `<span class="link-card"${data}><a href="${href}" title="${address}">${content}</a></span>`;
  });
  return { html, hasEmbed };
}
