import { parser } from '../parsing/parser.ts';
import { addressOf } from './addresses.ts';
import { findPlaces, type Place } from './places.ts';

/** Where a body names images on other hosts. `url` is spelled as a browser would ask for it. */
export function findRemoteImages(body: string): (Place & { url: string })[] {
  return findPlaces(body).flatMap((place) => {
    if (place.kind !== 'image') return [];
    const url = URL.parse(parser.normalizeLink(addressOf(place)));
    return url && /^https?:$/.test(url.protocol) ? { ...place, url: url.href } : [];
  });
}
