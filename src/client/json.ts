import { sha256 } from '../base/secrets.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isEmptyArray(value: unknown): boolean {
  return Array.isArray(value) && !value.length;
}

export const MAX_DEPTH = 64;

/** JSON.parse takes any depth, and whatever walks the value afterwards would overflow the stack. */
export function isTooDeep(value: unknown, depth = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isTooDeep(inner, depth - 1));
}

/** A hash that is the same for equal values, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, inner: unknown): unknown =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner;
  return sha256(JSON.stringify(value, sorted) ?? '');
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Every value that has no children, with its path. */
export function leavesOf(value: unknown, path = ''): [path: string, value: unknown][] {
  if (typeof value !== 'object' || value === null || !Object.keys(value).length) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (Array.isArray(value)) return leavesOf(inner, `${path}[${key}]`);
    // Unusual keys are quoted, or the key "a.b" would read as b inside a.
    const step = /^[\p{L}\p{N}_$-]+$/u.test(key) ? key : JSON.stringify(key);
    return leavesOf(inner, path ? `${path}.${step}` : step);
  });
}

/** Counts the value itself, and every one inside it. */
export function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce<number>((sum, inner) => sum + countValues(inner), 1);
}

/** The value if it is an object, and every object inside it. */
export function objectsIn(value: unknown): JsonObject[] {
  if (typeof value !== 'object' || value === null) return [];
  const inside = Object.values(value).flatMap(objectsIn);
  return isObject(value) ? [value, ...inside] : inside;
}

/** What a JSON Pointer such as `/$defs/Node` names, if anything. */
export function followPointer(start: unknown, pointer: string): unknown {
  let target = start;
  for (const escaped of pointer.split('/').slice(1)) {
    const step = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof target !== 'object' || target === null || !Object.hasOwn(target, step)) return undefined;
    target = (target as JsonObject)[step];
  }
  return target;
}
