/** The start of a text tells enough, and keeps each comparison short. */
const MAX_LENGTH = 500;

/** Its pairs of characters, which stand in for words in any script. */
export function pairsOf(text: string): Set<number> {
  const pairs = new Set<number>();
  for (let index = 1; index < text.length; index++)
    pairs.add((text.charCodeAt(index - 1) << 16) | text.charCodeAt(index));
  return pairs;
}

export function countShared(one: Set<number>, other: Set<number>): number {
  let shared = 0;
  for (const pair of other) if (one.has(pair)) shared++;
  return shared;
}

/** Makes a measure from 0, for a text that shares no pair of characters with this one, to 1. */
export function similarityTo(text: string): (other: string) => number {
  const own = pairsOf(text.slice(0, MAX_LENGTH));
  return (other) => {
    if (other === text) return 1;
    const pairs = pairsOf(other.slice(0, MAX_LENGTH));
    return (2 * countShared(own, pairs)) / (own.size + pairs.size || 1);
  };
}
