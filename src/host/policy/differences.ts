import { fingerprint, leavesOf } from '../../client/json.ts';

/** Each value that differs between two definitions of a tool, as `path: old → new`. */
export function differences(before: unknown, after: unknown): string[] {
  if (fingerprint(before) === fingerprint(after)) return [];
  const [old, now] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  const show = (value: unknown): string => JSON.stringify(value) ?? 'nothing';
  const changed = [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => show(old.get(path)) !== show(now.get(path)))
    .map((path) => `${path}: ${show(old.get(path))} → ${show(now.get(path))}`);
  // Definitions that differ can still have the same paths and values.
  return changed.length ? changed : ['the shape of its definition'];
}
