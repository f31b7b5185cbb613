import { printable } from '../../../base/invisible.ts';
import { characterBoundary } from '../../../base/text.ts';
import { EndOfInput, type Keyboard } from '../keyboard.ts';
import type { Screen } from '../screen.ts';
import { paint } from '../style.ts';
import { keyOf, Pager, progressOf, rowsOf, withSign } from './pager.ts';
import { visiblePieces } from './wrap.ts';

/** How much of its line is shown before a match. */
const CONTEXT_LENGTH = 60;

/** Shows untrusted text of any length, a page at a time. Where nobody can turn a page, it prints all of it. */
export async function showText(
  { keyboard, screen }: { keyboard: Keyboard | undefined; screen: Screen },
  text: string,
  signal: AbortSignal,
): Promise<void> {
  if (!keyboard || !process.stdin.isTTY) return screen.note(printable(text));
  try {
    await screen.hold(() => turnPages(new Pager(keyboard, signal), text));
  } catch (error) {
    if (!(error instanceof EndOfInput)) throw error;
  }
}

async function turnPages(pager: Pager, text: string): Promise<void> {
  let lastMatch = -1;

  /** Returns where to go on, if that is not the next page. */
  async function pause(pageStart: number, pageEnd: number): Promise<number | 'next' | 'quit'> {
    for (;;) {
      const answer = await pager.ask(`${progressOf(pageEnd, text.length)}. Enter for more, /TEXT, 50%, or q to quit`);
      const key = keyOf(answer);
      if (key === '') return 'next';
      if (key === 'q' || key === 'n') return 'quit';
      const percent = /^(\d\d?(?:\.\d+)?|100)%$/.exec(key)?.[1];
      if (percent) {
        lastMatch = -1;
        return Math.floor((text.length * Number(percent)) / 100);
      }
      if (!key.startsWith('/') || key === '/') continue;
      const match = text.indexOf(answer.slice(1), Math.max(pageStart, lastMatch + 1));
      if (match >= 0) {
        lastMatch = match;
        return match;
      }
      pager.write(paint('dim', '  That is not in the rest of the text. 0% goes to its start.'), 0);
    }
  }

  /** Returns where to start again, or undefined when the reader is done. */
  async function showFrom(start: number): Promise<number | undefined> {
    let pageStart = start;
    if (start) pager.write(paint('dim', '  …'));
    for (const row of rowsOf(visiblePieces(text.slice(start)))) {
      if (!pager.hasRoomBeforePause(1)) {
        const target = await pause(pageStart, start + row.offset);
        pageStart = start + row.offset;
        if (target === 'quit') return undefined;
        if (target !== 'next') return startOfContext(text, target);
      }
      pager.write(withSign('│', row));
    }
    return undefined;
  }

  for (let start: number | undefined = 0; start !== undefined; ) start = await showFrom(start);
}

function startOfContext(text: string, position: number): number {
  const earliest = characterBoundary(text, Math.max(0, position - CONTEXT_LENGTH));
  return earliest + text.slice(earliest, position).lastIndexOf('\n') + 1;
}
