// The TOML parser keeps no positions, so the line of a key is searched for in the text. It only goes into messages.

type Keys = (string | number)[];

/** The index of the first such line, from that index on. */
function findLine(lines: string[], from: number, isWanted: (line: string) => boolean): number | undefined {
  const index = lines.findIndex((line, at) => at >= from && isWanted(line));
  return index < 0 ? undefined : index;
}

function opensTable(line: string, table: string): boolean {
  return /^\[+([^\]]*)/.exec(line)?.[1] === table;
}

/** A key in a table under a server's, such as [mcp_servers.NAME.tools.TOOL]. */
function findInSubtable(lines: string[], keys: Keys): number | undefined {
  const table = findLine(lines, 0, (line) => opensTable(line, keys.slice(0, -1).join('.')));
  return table === undefined ? undefined : findLine(lines, table, (line) => line.startsWith(`${keys.at(-1)}=`));
}

/** An item of the array that starts at `from`: a `[[table]]` of its own, or an inline table that starts its line. */
function findItem(lines: string[], from: number, header: string, [item, key]: Keys): number | undefined {
  const isTable = lines[from]?.startsWith(header);
  const starts = lines.flatMap((line, at) => (at >= from && line.startsWith(isTable ? header : '{') ? at : []));
  const start = starts[Number(item)];
  if (!isTable) return lines[from]?.includes('{') ? undefined : start;
  const inner = findLine(lines, (start ?? from) + 1, (line) => line.split(/[=.]/)[0] === key || line.startsWith('[['));
  return inner === undefined || lines[inner]?.startsWith('[[') ? start : inner;
}

/** The number of the line that has a key of a server, or else its nearest parent. */
export function lineInToml(text: string, keys: Keys): number {
  const lines = text.split('\n').map((line) => line.replace(/["'\s]/g, ''));
  const [section, name, key, ...rest] = keys;
  const inSubtable = typeof rest[0] === 'string' ? findInSubtable(lines, keys) : undefined;
  if (inSubtable !== undefined) return inSubtable + 1;

  const server = [section, name ?? []].flat().join('.').replaceAll(' ', '');
  const ofServer = findLine(lines, 0, (line) => opensTable(line, server) || line.startsWith(`${server}=`));
  const hasKey = (line: string): boolean => line.startsWith(`${key}=`) || opensTable(line, `${server}.${key}`);
  const ofKey = findLine(lines, ofServer ?? 0, hasKey);
  const ofItem = ofKey === undefined ? undefined : findItem(lines, ofKey, `[[${server}.${key}]]`, rest);
  const firstUnderServer = findLine(lines, 0, (line) => line.replace(/^\[+/, '').startsWith(`${server}.`));
  return (ofItem ?? ofKey ?? ofServer ?? firstUnderServer ?? 0) + 1;
}
