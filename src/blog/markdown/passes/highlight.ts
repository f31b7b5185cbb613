import type { Token } from 'markdown-it';
import type { ThemedToken, ThemeRegistration } from 'shiki';
import { type BundledLanguage, bundledLanguages } from 'shiki/langs';
import { escapeHtml } from '../parsing/parser.ts';
import { fenceOf } from '../rules/fences.ts';

let theme: ThemeRegistration | undefined;

// Colouring is the slow part of rendering. Code past any of these shows plain.
const MAX_CHARACTERS = 100_000;
const MAX_LANGUAGES = 20;
// Shiki's own time limit can run out on a busy machine, and the wrong colours would be stored. The worker has one.
const LINE_LIMITS = { tokenizeMaxLineLength: 500, tokenizeTimeLimit: 0 };

const PLAIN = ['', 'text', 'txt', 'plain', 'plaintext', 'none', 'nohighlight', 'output', 'gitignore', 'mermaid'];
/** By the name that Shiki has, those that Prism, Rouge and Chroma also know. */
const OTHER_NAMES = {
  apache: ['apacheconf', 'htaccess'],
  asm: ['s', 'nasm'],
  'angular-html': ['angular'],
  bat: ['dos', 'dosbatch'],
  c: ['h'],
  console: ['terminal', 'shell-session', 'shell_session', 'sh-session', 'bash-session'],
  cpp: ['arduino', 'cuda', 'hpp', 'cc'],
  dotenv: ['env'],
  elisp: ['el'],
  erb: ['eruby'],
  f90: ['fortran'],
  go: ['golang'],
  groovy: ['gradle'],
  html: ['markup', 'xhtml', 'mjml', 'go-html-template'],
  ini: ['conf', 'cfg'],
  jinja: ['jinja2', 'django'],
  js: ['node', 'es6', 'flow'],
  lisp: ['cl'],
  objc: ['obj-c', 'objectivec'],
  perl: ['pl'],
  powershell: ['posh'],
  python: ['python3', 'py3', 'pycon', 'ipython'],
  ruby: ['irb'],
  sql: ['mysql', 'postgresql', 'postgres', 'psql'],
  vb: ['vbnet', 'vba', 'vbs'],
  xml: ['svg', 'xaml', 'plist'],
} satisfies Partial<Record<BundledLanguage, string[]>>;
const ALIASES = new Map(Object.entries(OTHER_NAMES).flatMap(([name, others]) => others.map((other) => [other, name])));

function grammarOf(language: string): BundledLanguage | undefined {
  const name = ALIASES.get(language) ?? language;
  return Object.hasOwn(bundledLanguages, name) && !PLAIN.includes(name) ? (name as BundledLanguage) : undefined;
}

export function isKnownLanguage(language: string): boolean {
  return PLAIN.includes(language) || grammarOf(language) !== undefined;
}

/** Shiki is loaded at the first code that is coloured, since a thread that only saves drafts never needs it. */
async function tokenize(code: string, lang: BundledLanguage): Promise<ThemedToken[][]> {
  const { createCssVariablesTheme, getSingletonHighlighter } = await import('shiki');
  theme ??= createCssVariablesTheme({ name: 'classes' });
  const highlighter = await getSingletonHighlighter({ themes: [theme], langs: [lang] });
  return highlighter.codeToTokensBase(code, { lang, theme, ...LINE_LIMITS });
}

/** Colours come as classes, which the style sheet sets for light and dark. */
export async function colourFences(fences: Token[]): Promise<void> {
  let budget = MAX_CHARACTERS;
  const used = new Set<string>();
  for (const fence of fences) {
    const { language, isDiff } = fenceOf(fence);
    const lang = grammarOf(language);
    if (!lang || fence.content.length > budget || (used.size === MAX_LANGUAGES && !used.has(language))) continue;
    used.add(language);
    budget -= fence.content.length;

    const code = isDiff ? fence.content.replace(/(?<=^|\n)[+-]/g, '') : fence.content;
    const lines = (await tokenize(code, lang)).map((tokens) =>
      tokens.map(({ content, color }) => {
        const role = /--shiki-token-([a-z-]+)/.exec(color ?? '')?.[1];
        return role ? `<span class="code-${role}">${escapeHtml(content)}</span>` : escapeHtml(content);
      }),
    );
    fence.meta = { lines: lines.map((parts) => parts.join('')) };
  }
}
