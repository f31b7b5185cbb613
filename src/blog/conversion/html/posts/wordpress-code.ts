// Highlighter plugins take code out of a post before it is read as HTML, so it may hold a bare `<`.

import { escapeHtml } from '../../../markdown/parsing/parser.ts';
import { replaceShortcodes, type Shortcode, settingsOf } from './shortcode-syntax.ts';

const CODE_SHORTCODES = new Set(
  'code sourcecode source sourcode cc ccn cci crayon prism highlight_code pre'.split(' '),
);
/** SyntaxHighlighter also has a shortcode for each language. */
const LANGUAGE_SHORTCODES = new Set(
  `as3 bash shell c cpp c# csharp c-sharp clojure css delphi diff patch erlang fsharp go golang groovy haskell html java
  js jscript javascript objc obj-c perl php plain text powershell ps py python r rails ruby rb scala sql swift vb vbnet
  xml xhtml yaml`.split(/\s+/),
);
const PRE = /(?<opening><pre\b[^<>]*>)(?<code>.*?)(?=<\/pre>|$)/gis;
/** WP-Syntax's attribute, and Crayon's class. */
const TAKES_RAW_CODE = /\slang=|["'\s]lang:/;
const SAYS_IT_IS_ESCAPED = /escaped=["']?true|decode:(?:true|1)/;

/** The visual editor saves code escaped and the text editor does not. A bare bracket tells which it was. */
function escapedOnce(code: string): string {
  return /[<>]/.test(code) && !/&[lg]t;/.test(code) ? escapeHtml(code) : code.replace(/<|&(?!#?\w+;)/g, escapeHtml);
}

function codeOf(shortcode: Shortcode): string | undefined {
  const { name, content } = shortcode;
  const isLanguage = LANGUAGE_SHORTCODES.has(name);
  if (content === undefined || !(isLanguage || CODE_SHORTCODES.has(name))) return undefined;
  if (name === 'cci') return `<code>${escapedOnce(content)}</code>`;
  const settings = settingsOf(shortcode);
  const language = isLanguage ? name : (settings.get('language') ?? settings.get('lang') ?? '');
  const title = settings.get('title');
  const info = escapeHtml(title ? `${language}:${title}` : language);
  return `<pre><code data-lang="${info}">${escapedOnce(content)}</code></pre>`;
}

export function escapePluginCode(html: string): string {
  const escaped = html.replace(PRE, (whole, opening: string, code: string) => {
    const isRaw = TAKES_RAW_CODE.test(opening) && !SAYS_IT_IS_ESCAPED.test(opening) && !/^\s*<code\b/i.test(code);
    return isRaw ? opening + escapedOnce(code) : whole;
  });
  return replaceShortcodes(escaped, 'in code too', codeOf);
}
