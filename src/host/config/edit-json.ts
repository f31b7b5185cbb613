// jsonc-parser's `modify` would take the neighbours' comments along, or move them, and reformat their lines.
import { createScanner, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { KeyPath } from '../../client/config/file.ts';

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Also takes the spaces that follow, and the line if nothing else is on it. */
function cut(text: string, start: number, end: number): string {
  const before = text.slice(0, start);
  const after = text.slice(end).replace(/^[ \t]+/, '');
  const lineStart = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
  const [lineEnd] = /^(?:\r\n?|\n)/.exec(after) ?? [];
  const isAlone = lineEnd && !before.slice(lineStart).trim();
  return isAlone ? before.slice(0, lineStart) + after.slice(lineEnd.length) : before + after;
}

/** Removes a key with its value and one comma. */
export function removeKey(text: string, keys: KeyPath): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const property = tree && findNodeAtLocation(tree, [...keys])?.parent;
  const siblings = property?.parent?.children;
  if (!property || !siblings) throw new Error(`There is no key ${keys.join('.')}`);
  const without = (whole: string, at: number | undefined): string =>
    at === undefined ? whole : whole.slice(0, at) + whole.slice(at + 1);

  const ownComma = commaAfter(text, property);
  const rest = cut(without(text, ownComma), property.offset, endOf(property));
  if (ownComma !== undefined) return rest;
  return without(rest, commaAfter(text, siblings[siblings.indexOf(property) - 1]));
}

/** Adds a key after the others, indented as the file is. Any parents that exist must be objects. */
export function addKey(text: string, keys: KeyPath, value: unknown): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  if (!tree) return addKey(`${text.replace(/[^\n]$/, '$&\n')}{}\n`, keys, value);
  const key = String(keys.at(-1));
  const parent = findNodeAtLocation(tree, keys.slice(0, -1));
  if (!parent) return addKey(text, keys.slice(0, -1), { [key]: value });

  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newLine = (depth: number): string => lineEnd + step.repeat(depth);
  const property = `${JSON.stringify(key)}: ${JSON.stringify(value, null, step)}`;
  const added = `\n${property}`.replaceAll('\n', newLine(keys.length)) + newLine(keys.length - 1);

  const last = parent.children?.at(-1);
  const closingBrace = endOf(parent) - 1;
  const before = text.slice(0, closingBrace).trimEnd();
  const needsComma = last && commaAfter(text, last) === undefined;
  const withComma = needsComma ? `${before.slice(0, endOf(last))},${before.slice(endOf(last))}` : before;
  return withComma + added + text.slice(closingBrace);
}
