export const MAX_JSON_VALUES = 100_000;

/** The index of the quote that ends the string, or the text's length if there is none. */
function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return json.length;
}

/** For use before `JSON.parse`, which would allocate the memory before anything could be refused. */
export function measureJson(json: string): { depth: number; values: number } {
  let deepest = 0;
  let depth = 0;
  let values = 0;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    const opens = character === '[' || character === '{';
    const closes = character === ']' || character === '}';
    if (character === '"') index = endOfString(json, index);
    if (opens) deepest = Math.max(deepest, ++depth);
    if (closes) depth--;
    if (opens || character === ',') values++;
  }
  return { depth: deepest, values };
}
