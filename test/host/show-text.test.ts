import { expect, onTestFinished, test, vi } from 'vitest';
import { EndOfInput } from '../../src/host/terminal/keyboard.ts';
import { showText } from '../../src/host/terminal/questions/show-text.ts';
import { Screen } from '../../src/host/terminal/screen.ts';

/** What is written before each answer, and after the last. When the answers run out, the reader presses Ctrl-D. */
async function pagesOf(text, answers) {
  const pages = [''];
  const written = vi.spyOn(process.stderr, 'write').mockImplementation((chunk) => {
    pages[pages.length - 1] += chunk;
    return true;
  });
  const { isTTY } = process.stdin;
  process.stdin.isTTY = true;
  onTestFinished(() => {
    written.mockRestore();
    process.stdin.isTTY = isTTY;
  });
  const keyboard = {
    async line() {
      if (!answers.length) throw new EndOfInput();
      pages.push('');
      return answers.shift();
    },
  };
  await showText({ keyboard, screen: new Screen() }, text, new AbortController().signal);
  return pages;
}

const numbered = (count) => Array.from({ length: count }, (_, index) => `行${index}`);

test('pages show every line once, and an escape sequence as text', async () => {
  const pages = await pagesOf([...numbered(50), '\u001B[2J'].join('\n'), ['', '']);
  expect(pages).toHaveLength(3);
  expect(pages.join('')).toBe([...numbered(50), '<U+001B>[2J'].map((line) => `│ ${line}\n`).join(''));
});

test('the reader can find a text and its next match, jump, and quit', async () => {
  const answers = ['/行77', '／行77', '/none', '０％', 'q', ''];
  const [, first, second, missing, start, ...rest] = await pagesOf(numbered(1000).join('\n'), answers);
  expect(first).toMatch(/^ {2}…\n│ 行77\n/);
  expect(second).toMatch(/^ {2}…\n│ 行770\n/);
  expect(missing).toContain('not in the rest of the text');
  expect(start).toMatch(/^│ 行0\n/);
  expect(rest).toEqual(['']);
});
