import { printable } from '../../base/invisible.ts';
import { type Finding, formatFinding } from '../../client/failures/failure.ts';
import type { Paint } from './style.ts';

const MARKS = { error: ['red', '✗'], warning: ['yellow', '!'], info: ['dim', '·'] } as const;

/** Further lines are indented, so that a server's stderr can't pose as a line of Ringi's. */
export function findingLines(paint: Paint, finding: Finding, server?: string): string {
  const [look, mark] = MARKS[finding.severity];
  return `${paint(look, mark)} ${printable(`${server ? `${server} ` : ''}${formatFinding(finding)}`).replaceAll('\n', '\n    ')}`;
}
