import { unescapeAll } from '../parsing/parser.ts';
import { applySplices, type Splice } from '../ranges.ts';
import type { Place } from './places.ts';

/** Without the angle brackets and the escapes that it is written with. */
export function addressOf({ text }: Place): string {
  return unescapeAll(text.replace(/^<(.*)>$/, '$1'));
}

export const inPlaceOf = ({ start, text: old }: Place, text: string): Splice => ({
  start,
  end: start + old.length,
  text,
});

/** With a width, unless the image has a size or a title, or is a reference. */
export function imageInPlaceOf(body: string, place: Place, address: string, width?: number): Splice {
  const hasNoSize = body[place.start - 1] === '(' && body[place.start + place.text.length] === ')';
  return inPlaceOf(place, asDestination(address) + (width && hasNoSize ? ` =${width}x` : ''));
}

export function replaceAddresses(body: string, places: Place[], addresses: Map<string, string>): string {
  const splices = places.flatMap((place) => {
    const address = (place.kind === 'image' || place.kind === 'link') && addresses.get(place.text);
    return address ? inPlaceOf(place, address) : [];
  });
  return applySplices(body, splices);
}

/** In characters that end no link. */
export function asDestination(address: string): string {
  return address.replaceAll(' ', '%20').replaceAll('(', '%28').replaceAll(')', '%29');
}
