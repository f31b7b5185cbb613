// Japanese has no spaces to split on, so the indexes hold character n-grams. They only narrow the candidates: the
// folded text decides. Grams are hashed, which keeps them small. Changing the hash needs a migration.

/** Stands for every gram, in a text with so many that storing them would stall the database. No hash is this large. */
export const ANY_GRAM = 2 ** 20;
const MAX_GRAMS = 50_000;

function hashGram(text: string, start: number, length: number): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < start + length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
  return hash >>> 12;
}

/**
 * Every single character and pair, and triples of ASCII, whose pairs are too common to narrow anything.
 * A query needs only the longest at each place, since a text that has those has their parts.
 */
export function gramsOf(text: string, which: 'all' | 'longest' = 'all'): number[] {
  const grams: number[] = [];
  // One bit for each hash. A `Set` takes several times as long, and a text that goes live is read on the main thread.
  const seen = new Uint8Array(ANY_GRAM / 8);
  function add(gram: number): void {
    const byte = seen[gram >> 3] ?? 0;
    const bit = 1 << (gram & 7);
    if (!(byte & bit)) grams.push(gram);
    seen[gram >> 3] = byte | bit;
  }
  let run = 0;
  let asciiRun = 0;
  for (let end = 1; end <= text.length; end++) {
    const code = text.charCodeAt(end - 1);
    run = code <= 0x20 ? 0 : run + 1;
    asciiRun = run > 0 && code < 0x80 ? asciiRun + 1 : 0;
    const longest = asciiRun >= 3 ? 3 : Math.min(run, 2);
    for (let length = which === 'all' ? 1 : longest || 1; length <= longest; length++)
      add(hashGram(text, end - length, length));
    if (grams.length > MAX_GRAMS) return [ANY_GRAM];
  }
  return grams;
}

/** Sets the grams of a title and its topics apart from those of the whole text. */
export function inHeading(grams: number[]): number[] {
  return grams.map((gram) => gram + 2 * ANY_GRAM);
}
