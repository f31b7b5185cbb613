// Gives each image and link of a converted body the address that it has in this blog.
import { posix } from 'node:path';
import { oneLine, quote } from '../../../base/text.ts';
import { addressOf, asDestination, imageInPlaceOf, inPlaceOf } from '../../markdown/locating/addresses.ts';
import type { Place } from '../../markdown/locating/places.ts';
import { applySplices, type Splice } from '../../markdown/ranges.ts';
import type { Post } from '../old-blog.ts';
import type { ImageImporter } from './images.ts';
import type { LinkResolver } from './links.ts';

/** Something that the report names, with the piece of the file by which its line is found. */
export interface Finding {
  sample: string;
  text: string;
}

export interface Resolvers {
  images: ImageImporter;
  resolveLink: LinkResolver;
}

const IMAGE_FILE = /\.(png|jpe?g|gif|webp|avif|svg)([?#]|$)/i;

const asLinkText = (title: string): string => oneLine(title).replace(/[\\`*_[\]<$&~|]/g, '\\$&');
const endOf = ({ start, text }: Place): number => start + text.length;

/** A thumbnail that links to its picture at full size, as WordPress writes it: `photo-300x200.jpg` to `photo.jpg`. */
function fullSizeOf(body: string, image: Place, next: Place | undefined): Place | undefined {
  const isAround = next?.kind === 'link' && /^[^\n()]{0,300}\)\]\($/.test(body.slice(endOf(image), next.start));
  const stemOf = (place: Place): string => posix.parse(addressOf(place).replace(/[?#].*/s, '')).name;
  return isAround && IMAGE_FILE.test(addressOf(next)) && stemOf(image).startsWith(stemOf(next)) ? next : undefined;
}

/** Leaves the link's text. */
function unlinking(body: string, place: Place): Splice[] {
  const [opening, text = ''] = /\[([^[\]]*)\]\($/.exec(body.slice(Math.max(0, place.start - 500), place.start)) ?? [];
  const closing = /^(?: "[^"]*")?\)/.exec(body.slice(endOf(place), endOf(place) + 500))?.[0];
  return opening && closing ? [{ start: place.start - opening.length, end: endOf(place) + closing.length, text }] : [];
}

/** Zenn and Qiita show such a URL as a card with the article's title. */
function titledLink(body: string, place: Place, link: string): Splice | undefined {
  if (place.kind === 'url') return inPlaceOf(place, link);
  const card = /@\[card\]\($/.exec(body.slice(Math.max(0, place.start - 10), place.start))?.[0];
  return card ? { start: place.start - card.length, end: endOf(place) + 1, text: link } : undefined;
}

export async function relink(
  { images, resolveLink }: Resolvers,
  post: Post,
  body: string,
  places: Place[],
): Promise<{ body: string; findings: Finding[] }> {
  const splices: Splice[] = [];
  const findings: Finding[] = [];
  const note = (place: Place, what: string, outcome: string): void => {
    findings.push({ sample: place.text, text: `the ${what} ${quote(addressOf(place))} ${outcome}` });
  };

  /** An image is public only while it is shown, so a link may lead only to one of these. */
  const shown = new Map<string, string>();
  const placing = places.map(async (place, index) => {
    if (place.kind !== 'image') return undefined;
    const fullSize = fullSizeOf(body, place, places[index + 1]);
    const large = fullSize && (await images.place(post, addressOf(fullSize), place.alt ?? ''));
    const isTakenIn = large?.address?.startsWith('/');
    const placed = large && isTakenIn ? large : await images.place(post, addressOf(place), place.alt ?? '');
    if (placed.address?.startsWith('/')) shown.set(addressOf(fullSize && isTakenIn ? fullSize : place), placed.address);
    return placed;
  });

  for (const [index, placed] of (await Promise.all(placing)).entries()) {
    const place = places[index] as Place;
    if (placed?.address) splices.push(imageInPlaceOf(body, place, placed.address, placed.width));
    if (placed?.problem) note(place, 'image', placed.problem);
    if (place.kind !== 'link' && place.kind !== 'url') continue;
    const image = place.kind === 'link' && shown.get(addressOf(place));
    const to = image ? { kind: 'here' as const, address: image } : await resolveLink(post, addressOf(place));
    if (to?.kind === 'here') {
      const address = asDestination(to.address);
      const titled = titledLink(body, place, `[${asLinkText(to.title ?? to.address)}](${address})`);
      splices.push(titled ?? inPlaceOf(place, address));
    } else if (to?.kind === 'old site') {
      splices.push(inPlaceOf(place, asDestination(to.address)));
      note(place, 'link', 'is to no live post, so it still leads to the old site.');
    } else if (to?.kind === 'none') {
      const plain = unlinking(body, place);
      splices.push(...plain);
      note(place, 'link', `${to.why}${plain.length ? ', so only its text was kept' : ''}.`);
    } else if (to) note(place, 'link', 'leads to no page. With --from it would lead to the old site.');
  }
  return { body: applySplices(body, splices), findings };
}
