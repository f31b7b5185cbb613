import type { MarkdownIt, StateCore, Token } from 'markdown-it';
import container from 'markdown-it-container';
import { escapePunctuation } from '../parsing/parser.ts';

/** The words of Zenn, Qiita and Docusaurus, by the kind of GitHub's alert that each looks like. */
const KINDS: Record<string, string> = {
  note: 'note',
  info: 'note',
  secondary: 'note',
  tip: 'tip',
  success: 'tip',
  important: 'important',
  warn: 'warning',
  warning: 'warning',
  alert: 'caution',
  caution: 'caution',
  danger: 'caution',
  error: 'caution',
};

const KIND = Object.keys(KINDS).join('|');
/** In `note warn` and `message alert`, the second word decides. */
const NAME = new RegExp(String.raw`^(?:(?:(?:note|message)\s+)?(?<word>${KIND})|message|details)(?=$|[\s[{])`);
/** Docusaurus's `[Title]`, `{.class}` or both. */
const BRACKETED = /^(?:\[(?<title>.*)\])?(?<attributes>\{[^{}]*\})?$/s;

interface Container {
  kind: string;
  title: string;
  /** Zenn shows the title of `:::details Title` as it is written. */
  isTitlePlain: boolean;
  /** They have no effect here. */
  attributes: string;
}

/** Reads what follows the colons, such as `tip`, `tip Title`, `tip[Title]` or `note warn`. */
export function containerOf(info: string): Container | undefined {
  const match = NAME.exec(info.trim());
  if (!match) return undefined;
  const kind = match[0] === 'details' ? 'details' : (KINDS[match.groups?.word ?? 'warning'] as string);
  const rest = info.trim().slice(match[0].length);
  const bracketed = BRACKETED.exec(rest)?.groups;
  return {
    kind,
    title: (bracketed ? (bracketed.title ?? '') : rest).trim(),
    isTitlePlain: kind === 'details' && !bracketed,
    attributes: bracketed?.attributes ?? '',
  };
}

/** As tokens, so that a title is searched, checked and shown to reviewers like any other text. */
function titleTokens(state: StateCore, { info, map, level }: Token): Token[] {
  const { kind, title, isTitlePlain } = containerOf(info) as Container;
  if (!title) return [];
  const tag = kind === 'details' ? 'summary' : 'p';
  const open = new state.Token('title_open', tag, 1);
  if (tag === 'p') open.attrSet('class', 'callout-heading');
  const line = map?.[0] ?? 0;
  const inline = Object.assign(new state.Token('inline', '', 0), {
    content: isTitlePlain ? escapePunctuation(title) : title,
    map: [line, line + 1],
    level: level + 2,
    children: [],
  });
  return [open, inline, Object.assign(new state.Token('title_close', tag, -1), { block: true })];
}

export function containers(markdown: MarkdownIt): void {
  container(markdown, 'callout', {
    validate: (info) => ![undefined, 'details'].includes(containerOf(info)?.kind),
    render(tokens, index) {
      const { nesting, info } = tokens[index] as Token;
      return nesting > 0 ? `<div class="callout ${containerOf(info)?.kind}" role="note">\n` : '</div>\n';
    },
  });
  container(markdown, 'details', {
    validate: (info) => containerOf(info)?.kind === 'details',
    render(tokens, index) {
      const { nesting, info } = tokens[index] as Token;
      if (nesting < 0) return '</details>\n';
      return containerOf(info)?.title ? '<details>' : '<details><summary class="untitled">Details</summary>\n';
    },
  });
  markdown.core.ruler.after('block', 'container_title', (state) => {
    state.tokens = state.tokens.flatMap((token) =>
      /^container_\w+_open$/.test(token.type) ? [token, ...titleTokens(state, token)] : token,
    );
  });
}
