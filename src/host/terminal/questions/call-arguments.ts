import { leavesOf, parseJson } from '../../../client/json.ts';
import { isSameServer } from '../../policy/identity.ts';
import type { CallQuestion } from '../../policy/question.ts';
import { paint } from '../style.ts';
import { visibleLine } from '../visible-text.ts';
import { copiedTextFinder } from './copied-text.ts';
import type { Dialog } from './dialog.ts';
import { type Piece, partsOf, visiblePieces } from './wrap.ts';

/** Copied text is looked for in about this many characters at a time, since each search reads every source. */
const BATCH_LENGTH = 50_000;
const INDENT = '\n    ';

type Leaf = [path: string, value: unknown];

/** Some of a value's text. The first part of a value has its path as a label. */
interface Part {
  label: string;
  text: string;
  /** How many characters of the value one character of the text stands for: quoting makes the text longer. */
  scale: number;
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

function lengthOf(value: unknown): number {
  return typeof value === 'string' ? value.length : JSON.stringify(value).length;
}

function* batchesOf(leaves: Leaf[]): Generator<Part[]> {
  let batch: Part[] = [];
  let length = 0;
  for (const [index, [path, value]] of leaves.entries()) {
    const whole = formatValue(value);
    let label = `${index ? '\n' : ''}${paint('cyan', `${visibleLine(path)}:`)}${whole.includes('\n') ? INDENT : ' '}`;
    for (const text of partsOf(whole, BATCH_LENGTH)) {
      batch.push({ label, text, scale: lengthOf(value) / whole.length });
      length += label.length + text.length;
      label = '';
      if (length < BATCH_LENGTH) continue;
      yield batch;
      [batch, length] = [[], 0];
    }
  }
  yield batch;
}

function* piecesOf(leaves: Leaf[], sources: string[]): Generator<Piece> {
  for (const batch of batchesOf(leaves)) {
    const texts = batch.map(({ text }) => text);
    const findCopied = copiedTextFinder(texts, sources);
    for (const { label, text, scale } of batch) {
      yield { text: label, length: 0 };
      for (const span of findCopied(text)) {
        if (span.isCopied) yield { text: paint('red', '«'), length: 0 };
        for (const piece of visiblePieces(span.text)) {
          const indented = piece.text.replaceAll('\n', INDENT);
          yield { text: span.isCopied ? paint('red', indented) : indented, length: piece.length * scale };
        }
        if (span.isCopied) yield { text: paint('red', '»'), length: 0 };
      }
    }
  }
}

/** Every argument, whole, with any text that also appears in another server's data between « and ». */
export function showArguments(dialog: Dialog, { input, sources, server }: CallQuestion): void {
  if (!Object.keys(input).length) dialog.body(paint('dim', 'no arguments'));
  const fromOtherServers = sources.filter((source) => !isSameServer(source.server, server)).map(({ text }) => text);
  for (const [name, value] of Object.entries(input)) {
    const leaves = leavesOf({ [name]: value });
    const length = leaves.reduce((sum, [, leaf]) => sum + lengthOf(leaf), 0);
    dialog.longBody(piecesOf(leaves, fromOtherServers), length);
  }
}
