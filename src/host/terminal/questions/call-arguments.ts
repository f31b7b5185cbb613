import { leavesOf, parseJson } from '../../../client/json.ts';
import { isSameServer } from '../../policy/identity.ts';
import type { CallQuestion } from '../../policy/question.ts';
import { paint } from '../style.ts';
import { visibleLine } from '../visible-text.ts';
import { copiedTextFinder, type Span } from './copied-text.ts';
import type { Dialog } from './dialog.ts';
import { type Piece, partsOf, visiblePieces } from './wrap.ts';

/** Copied text is looked for in about this many characters at a time, since each search reads every source. */
const BATCH_LENGTH = 50_000;
const INDENT = '\n    ';

interface Leaf {
  path: string;
  /** Its value as text, in parts of at most about a batch. */
  parts: string[];
}

/** A string is shown without quotes only if it can't be mistaken for another value, and hides no spaces at its ends. */
function formatValue(value: unknown): string {
  const isBare =
    typeof value === 'string' &&
    (value.includes('\n')
      ? value.trim() !== ''
      : value !== '' && value === value.trim() && parseJson(value) === undefined);
  return isBare ? value : JSON.stringify(value);
}

/** Returns a function that splits any of the parts at copied text. A batch is searched when it is first needed. */
function batchedFinder(parts: string[], sources: string[]): (part: string) => Span[] {
  const batchOf = new Map<string, { parts: string[]; find?: (text: string) => Span[] }>();
  let batch = { parts: [] as string[] };
  let length = 0;
  for (const part of new Set(parts)) {
    if (length >= BATCH_LENGTH) [batch, length] = [{ parts: [] }, 0];
    batch.parts.push(part);
    length += part.length;
    batchOf.set(part, batch);
  }
  return (part) => {
    const own = batchOf.get(part) ?? { parts: [part] };
    own.find ??= copiedTextFinder(own.parts, sources);
    return own.find(part);
  };
}

function* piecesOf(leaves: Leaf[], findCopied: (part: string) => Span[]): Generator<Piece> {
  const mark = (text: string): Piece => ({ text, length: 0 });
  for (const [index, { path, parts }] of leaves.entries()) {
    const beforeValue = parts.some((part) => part.includes('\n')) ? INDENT : ' ';
    yield mark(`${index ? '\n' : ''}${paint('cyan', `${visibleLine(path)}:`)}${beforeValue}`);
    for (const part of parts) {
      for (const { text, isCopied } of findCopied(part)) {
        if (isCopied) yield mark(paint('red', '«'));
        for (const piece of visiblePieces(text)) {
          const indented = piece.text.replaceAll('\n', INDENT);
          yield { ...piece, text: isCopied ? paint('red', indented) : indented };
        }
        if (isCopied) yield mark(paint('red', '»'));
      }
    }
  }
}

/** Every argument, whole, with any text that also appears in another server's data between « and ». */
export function showArguments(dialog: Dialog, { input, sources, server }: CallQuestion): void {
  const leavesByArgument = Object.entries(input).map(([name, value]) =>
    leavesOf({ [name]: value }).map(([path, leaf]) => ({ path, parts: [...partsOf(formatValue(leaf), BATCH_LENGTH)] })),
  );
  if (!leavesByArgument.length) dialog.body(paint('dim', 'no arguments'));
  const findCopied = batchedFinder(
    leavesByArgument.flat().flatMap(({ parts }) => parts),
    sources.filter((source) => !isSameServer(source.server, server)).map(({ text }) => text),
  );
  for (const leaves of leavesByArgument) {
    const length = leaves.flatMap(({ parts }) => parts).reduce((sum, part) => sum + part.length, 0);
    dialog.longBody(piecesOf(leaves, findCopied), length);
  }
}
