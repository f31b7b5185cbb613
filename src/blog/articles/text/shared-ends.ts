/** How many items two lists or texts have in common at their start, and then at their end. */
export function sharedEnds(one: string | string[], other: string | string[]): { head: number; tail: number } {
  const shortest = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && one[head] === other[head]) head++;
  while (head + tail < shortest && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return { head, tail };
}
