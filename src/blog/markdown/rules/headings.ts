import type { MarkdownIt, Token } from 'markdown-it';
import { escapeHtml } from '../parsing/parser.ts';

const ID_AT_END = /(?<!\\)\{#([^\s{}\\<>"`]{1,200})\}$/;
/** kramdown also writes `## Heading ## {#id}`. */
const CLOSING_HASHES = /\s#{1,6}$/;

/** Splits `Heading {#id}`. */
export function splitHeading(source: string): { text: string; id?: string } {
  const match = ID_AT_END.exec(source);
  if (!match) return { text: source };
  return { text: source.slice(0, match.index).trimEnd().replace(CLOSING_HASHES, '').trimEnd(), id: match[1] };
}

/** A heading's `meta.writtenId` is what its author asked for. `anchorHeadings` sets its `meta.id` and `meta.aliases`. */
export function headings(markdown: MarkdownIt): void {
  markdown.core.ruler.after('block', 'heading_id', ({ tokens }) => {
    for (const [index, token] of tokens.entries()) {
      if (token.type !== 'heading_open') continue;
      const inline = tokens[index + 1] as Token;
      const { text, id } = splitHeading(inline.content);
      inline.content = text;
      token.meta = { writtenId: id };
    }
  });

  markdown.renderer.rules.heading_open = (tokens, index) => {
    const { tag, meta } = tokens[index] as Token;
    const id = escapeHtml(String(meta?.id ?? ''));
    const aliases = ((meta?.aliases ?? []) as string[]).map(
      (alias) => `<span class="alias" id="${escapeHtml(alias)}"></span>`,
    );
    return `<${tag} id="${id}"><a class="anchor" href="#${id}" aria-hidden="true" tabindex="-1"></a>${aliases.join('')}`;
  };
}
