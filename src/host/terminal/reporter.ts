import { printable, visibleJson } from '../../base/invisible.ts';
import { shorten } from '../../base/text.ts';
import { compactionText, type HostEvent } from '../events.ts';
import { findingLines } from './findings.ts';
import type { MarkdownLines } from './markdown.ts';
import { type Screen, truncate } from './screen.ts';
import { paint } from './style.ts';
import { visibleLine } from './visible-text.ts';

export class Reporter {
  denials = 0;
  errors = 0;
  /** Set where the answer streams to a terminal. Without it, stdout gets only the last turn's text, as written. */
  markdown: MarkdownLines | undefined;

  readonly #screen: Screen;
  readonly #calls = new Map<string, { name: string; progress: string }>();
  #showsAnswer = true;
  #text = '';
  /** The end of `#text`, for the status line. Cutting it from a long line for each token would take quadratic time. */
  #tail = '';

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  /** For a caller that prints the answer in a form of its own. */
  withholdAnswer(): void {
    this.markdown = undefined;
    this.#showsAnswer = false;
  }

  show(event: HostEvent): void {
    const screen = this.#screen;
    switch (event.type) {
      case 'finding':
        if (event.finding.severity === 'error') this.errors++;
        screen.note(findingLines(paint, event.finding, event.server));
        break;
      case 'thinking':
        screen.status('Thinking');
        break;
      case 'compacting':
        screen.status('Compacting');
        break;
      case 'compaction':
        screen.status('');
        screen.note(paint('dim', `· Compacted the messages ${compactionText(event)}.`));
        break;
      case 'text':
        this.#stream(event.text);
        break;
      case 'model':
        this.finishText(event.calls === 0);
        break;
      case 'approval':
        if (event.isAllowed) break;
        this.denials++;
        screen.note(`${paint('red', '✗')} ${visibleLine(`${event.server}/${event.tool} was denied. ${event.reason}`)}`);
        break;
      case 'call': {
        const name = visibleLine(`${event.server}/${event.tool}`);
        this.#calls.set(event.id, { name, progress: '' });
        screen.note(
          `${paint('cyan', '→')} ${name} ${paint('dim', truncate(visibleJson(event.input), Math.max(20, screen.columns - name.length - 4)))}`,
        );
        this.#showCalls();
        break;
      }
      case 'progress': {
        const amount = event.total ? `${Math.round((100 * event.progress) / event.total)}%` : event.progress;
        const call = this.#calls.get(event.id);
        if (call) call.progress = ` ${amount} ${event.message ?? ''}`;
        this.#showCalls();
        break;
      }
      case 'result': {
        const head = `${this.#calls.get(event.id)?.name} ${(event.ms / 1000).toFixed(1)} s`;
        this.#calls.delete(event.id);
        this.#showCalls();
        if (event.isError)
          screen.note(`${paint('red', '✗')} ${head}\n${printable(shorten(event.text, 5000)).replace(/^/gm, '    ')}`);
        else
          screen.note(
            `${paint('green', '✓')} ${head} ${paint('dim', truncate(event.text, Math.max(20, screen.columns - head.length - 4)))}`,
          );
        break;
      }
      case 'answer': {
        const sent = event.request === 'sampling' && event.sent ? ` ${visibleJson(event.sent)}` : '';
        screen.note(paint('dim', `· ${event.server}'s ${event.request} request: ${event.outcome}${sent}`));
        break;
      }
    }
  }

  /** Writes out what is left of the model's text. Text beside a call, or cut off, is not the answer. */
  finishText(isAnswer = false): void {
    const text = this.#text;
    this.#text = '';
    this.#tail = '';
    this.#screen.status('');
    if (this.markdown) {
      for (const line of [...(text ? this.markdown.line(text) : []), ...this.markdown.end()]) this.#screen.answer(line);
      return;
    }
    if (!text) return;
    const shown = printable(text).replace(/\n$/, '');
    if (!isAnswer) this.#screen.note(shown);
    else if (this.#showsAnswer) this.#screen.answer(shown);
  }

  #stream(more: string): void {
    const { markdown } = this;
    this.#text += more;
    if (!markdown) return;
    this.#tail += more;
    if (more.includes('\n')) {
      const lines = this.#text.split('\n');
      this.#text = lines.pop() ?? '';
      this.#tail = this.#text;
      for (const line of lines.flatMap((source) => markdown.line(source))) this.#screen.answer(line);
    }
    this.#tail = this.#tail.slice(-Math.ceil(this.#screen.columns / 3));
    this.#screen.status(this.#tail || 'Writing');
  }

  #showCalls(): void {
    this.#screen.status([...this.#calls.values()].map(({ name, progress }) => name + progress).join(' · '));
  }
}
