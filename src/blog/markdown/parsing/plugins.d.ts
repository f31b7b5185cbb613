// None of these ships types, and those on DefinitelyTyped are for an older markdown-it.
declare module 'markdown-it-container' {
  import type { MarkdownIt, RendererRule } from 'markdown-it';

  export default function container(
    markdown: MarkdownIt,
    name: string,
    options: { validate(info: string): boolean; render: RendererRule },
  ): void;
}

declare module 'markdown-it-footnote' {
  import type { MarkdownIt } from 'markdown-it';

  export default function footnote(markdown: MarkdownIt): void;
}

declare module 'markdown-it-emoji/lib/data/full.mjs' {
  const emojiByName: Record<string, string>;
  export default emojiByName;
}
