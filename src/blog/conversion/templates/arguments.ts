const VALUE = String.raw`"(?<double>(?:\\"|[^"])*)"|'(?<single>[^']*)'|\x60(?<raw>[^\x60]*)\x60|(?<bare>\S+)`;
const ARGUMENT = new RegExp(String.raw`(?:(?<key>[\w-]{1,50})\s*=\s*)?(?:${VALUE})`, 'g');

/** Gives the first argument that there is, of those with these lower-case names or at these positions. */
export type Arguments = ((...keys: (string | number)[]) => string) & { all: string[] };

/** Reads `key="value"` and bare values, as shortcodes, Liquid tags and attributes all spell them. */
export function argumentsOf(text: string): Arguments {
  const values = new Map<string | number, string>();
  let position = 0;
  for (const { groups = {} } of text.matchAll(ARGUMENT)) {
    const { key, double, single, raw, bare = '' } = groups;
    values.set(key?.toLowerCase() ?? position++, double?.replaceAll('\\"', '"') ?? single ?? raw ?? bare);
  }
  const first = (...keys: (string | number)[]): string => keys.map((key) => values.get(key)).find(Boolean) ?? '';
  return Object.assign(first, { all: [...values.values()] });
}
