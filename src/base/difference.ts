import { type ChangeObject, diffArrays, diffLines } from 'diff';
import { revealInvisibles } from './invisible.ts';

const CONTEXT_LINES = 2;
/** Past this, whole blocks are marked as replaced: coarser, but never less than what changed. */
const TIMEOUT_MS = 1000;

export interface DiffPart {
  text: string;
  isChanged: boolean;
}

export type Block = { kind: 'same' | 'removed' | 'added'; pieces: DiffPart[] } | { kind: 'skipped'; lines: number };

/** The changed lines with a little around them, and within those lines the changed words. `unfolded` are never skipped. */
export function compareTexts(
  before: string,
  after: string,
  unfolded: string[] = [],
  deadline = Date.now() + TIMEOUT_MS,
): Block[] {
  const toShow = new Set(unfolded);
  const changes: Omit<ChangeObject<string>, 'count'>[] = diffLines(before, after, {
    timeout: Math.max(1, deadline - Date.now()),
  }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return changes.flatMap(({ value, added, removed }, index): Block[] => {
    const next = changes[index + 1];
    if (!added && !removed && value.split('\n').some((line) => toShow.has(line.trim()))) return whole('same', value);
    if (!added && !removed) return unchanged(value, index > 0, next !== undefined);
    if (removed) return replaced(value, next?.added ? next.value : '', deadline);
    return changes[index - 1]?.removed ? [] : replaced('', value, deadline);
  });
}

function whole(kind: 'same' | 'removed' | 'added', text: string): Block[] {
  return text ? [{ kind, pieces: [{ text: revealInvisibles(text), isChanged: kind !== 'same' }] }] : [];
}

function unchanged(text: string, followsChange: boolean, precedesChange: boolean): Block[] {
  const lines = text.split(/(?<=\n)/);
  const head = followsChange ? CONTEXT_LINES : 0;
  const skipped = lines.length - head - (precedesChange ? CONTEXT_LINES : 0);
  if (skipped < 2) return whole('same', text);
  return [
    ...whole('same', lines.slice(0, head).join('')),
    { kind: 'skipped', lines: skipped },
    ...whole('same', lines.slice(head + skipped).join('')),
  ];
}

/** An ASCII word is one unit. Anything else goes by character, since Japanese has no spaces, with the marks that it bears. */
export function unitsOf(text: string): string[] {
  return text.match(/<U\+\w{4,5}>|(?:[A-Za-z0-9]+|.)[\p{M}\p{Emoji_Modifier}]*/gsu) ?? [];
}

function shownUnitsOf(text: string): string[] {
  return unitsOf(revealInvisibles(text));
}

function replaced(before: string, after: string, deadline: number): Block[] {
  const timeout = deadline - Date.now();
  const changes = before && after && timeout > 0 && diffArrays(shownUnitsOf(before), shownUnitsOf(after), { timeout });
  if (!changes) return [...whole('removed', before), ...whole('added', after)];
  const side = (kind: 'removed' | 'added', other: 'removed' | 'added'): Block => ({
    kind,
    pieces: changes
      .filter((part) => !part[other])
      .map((part) => ({ text: part.value.join(''), isChanged: part[kind] })),
  });
  return [side('removed', 'added'), side('added', 'removed')];
}
