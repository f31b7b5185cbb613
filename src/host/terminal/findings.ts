import { printable } from '../../base/invisible.ts';
import { type Finding, formatFinding } from '../../client/failures/failure.ts';
import type { Paint } from './style.ts';

const SYMBOLS = { error: ['red', '✗'], warning: ['yellow', '!'], info: ['dim', '·'] } as const;

/** Further lines are indented, so that a server's stderr can't pose as a line of Ringi's. */
export function findingLines(paint: Paint, finding: Finding, server?: string): string {
  const [style, symbol] = SYMBOLS[finding.severity];
  return `${paint(style, symbol)} ${printable(`${server ? `${server} ` : ''}${formatFinding(finding)}`).replaceAll('\n', '\n    ')}`;
}
