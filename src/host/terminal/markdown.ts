import createMarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { printable } from '../../base/invisible.ts';
import { alignColumns } from './columns.ts';
import type { Paint, Style } from './style.ts';

const parser = createMarkdownIt().use(cjkFriendly);
const STYLES: Record<string, Style> = { strong: 'bold', em: 'italic', s: 'strikethrough', a: 'underline' };

/** Renders Markdown a line at a time, as it streams. Only a table waits, for the widths of its columns. */
export class MarkdownLines {
  readonly #paint: Paint;
  #fence: string | undefined;
  #table: string[] = [];

  constructor(paint: Paint) {
    this.#paint = paint;
  }

  line(source: string): string[] {
    const line = printable(source.replace(/\r$/, ''));
    if (!this.#fence && /^\s*\|.*\|\s*$/.test(line)) {
      this.#table.push(line);
      return [];
    }
    return [...this.#flushTable(), this.#block(line)];
  }

  end(): string[] {
    this.#fence = undefined;
    return this.#flushTable();
  }

  #block(line: string): string {
    const paint = this.#paint;
    const [, fence, info] = /^\s*(`{3,}|~{3,}(?!~))([^`]*)$/.exec(line) ?? [];
    if (fence && (!this.#fence || (fence.startsWith(this.#fence) && !info?.trim()))) {
      this.#fence = this.#fence ? undefined : fence;
      return paint('dim', line);
    }
    if (this.#fence) return paint('cyan', line);
    if (/^\s*([-*_])(?: *\1){2,} *$/.test(line)) return paint('dim', '─'.repeat(40));
    const [, indent = '', marker = '', text = ''] = /^(\s*)(#{1,6} |[-*+] |> ?)?(.*)$/s.exec(line) ?? [];
    if (marker.startsWith('#')) return paint('bold', paint('underline', this.#inline(text)));
    return indent + (marker && (marker.startsWith('>') ? paint('dim', '▎ ') : '• ')) + this.#inline(text);
  }

  #inline(text: string): string {
    const styles: Style[] = [];
    let link = '';
    const parts = (parser.parseInline(text, {})[0]?.children ?? []).map((token) => {
      const style = STYLES[token.tag];
      if (style && token.nesting > 0) styles.push(style);
      if (style && token.nesting < 0) styles.pop();
      if (token.type === 'link_open') link = token.markup === 'autolink' ? '' : String(token.attrGet('href'));
      // A link's address is always shown, since its text may name a different one.
      if (token.type === 'link_close') return link && this.#paint('dim', ` (${link})`);
      if (token.type === 'image') return `[image: ${printable(token.content)}] (${token.attrGet('src')})`;
      // Escaped again, since an entity such as &#x202E; has only now become its character.
      const content = printable(token.content);
      const all: Style[] = token.type === 'code_inline' ? [...styles, 'cyan'] : styles;
      return content && all.reduce((painted, one) => this.#paint(one, painted), content);
    });
    return parts.join('');
  }

  #flushTable(): string[] {
    const lines = this.#table.splice(0);
    if (!/^[\s|:-]+$/.test(lines[1] ?? '')) return lines.map((line) => this.#inline(line));
    const rows = lines.toSpliced(1, 1).map((line) =>
      line
        .trim()
        .slice(1, -1)
        .split(/(?<!\\)\|/)
        .map((cell) => this.#inline(cell.trim())),
    );
    const { lines: aligned, widths } = alignColumns(rows);
    const [head = '', ...body] = aligned;
    return [
      this.#paint('bold', head),
      this.#paint('dim', widths.map((width) => '─'.repeat(width)).join('  ')),
      ...body,
    ];
  }
}
