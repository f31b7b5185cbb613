import type { Place } from './survey.ts';

/** The body with other addresses in those places, and every other byte as it was. */
export function replaceAddresses(body: string, places: Place[], addresses: Map<string, string>): string {
  let result = '';
  let done = 0;
  for (const { kind, text, start } of places) {
    const address = kind !== 'markup' && addresses.get(text);
    if (!address) continue;
    result += body.slice(done, start) + address;
    done = start + text.length;
  }
  return result + body.slice(done);
}
