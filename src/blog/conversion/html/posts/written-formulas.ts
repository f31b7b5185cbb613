// Formulas that a script or a plugin found in the text and typeset.
import { formula } from '../formulas.ts';
import { element, INLINE_CODE, isNamed, type Node, rewriteProse } from '../tree.ts';

/** Stands for a `<br>` while a formula is looked for, since the parser leaves no carriage returns. */
const BREAK = '\r';

const HATENA = /\[tex:(?<named>(?:\\.|[^\\\]]){1,2000})\]/;
const JETPACK = /\$latex (?<jetpack>[^$]{1,2000})\$/;
const DOUBLE_DOLLARS = /\$\$(?<dollars>[^$]{1,4000})\$\$/;
const BRACKETS = /\\\[(?<brackets>(?:[^\\]|\\[^[\]]){1,4000})\\\]/;
const PARENTHESES = /\\\((?<parentheses>(?:[^\\]|\\[^()]){1,2000})\\\)/;
const ENVIRONMENT = /(?<environment>\\begin\{(?<name>align\*?|equation\*?|gather\*?)\}.{1,4000}?\\end\{\k<name>\})/;
const SINGLE_DOLLARS = /\$(?<dollar>[^\s$][^$\r\n]{0,500})(?<! )\$(?!\w)/;
const ALWAYS = [HATENA, JETPACK, DOUBLE_DOLLARS, BRACKETS, PARENTHESES, ENVIRONMENT];

/** Prices, shell variables and regular expressions have the same delimiters. */
const LOOKS_LIKE_TEX = /\\[a-zA-Z]{2}|[\w)}][\^_][\w{\\]|\w ?[=<>+] ?\w|^\s*[a-zA-Z](?:\([\w, ]+\))?\s*$/;
/** A blog may load MathJax from its theme, which no export holds. Then only these tell `\(a\)` from a regular expression. */
const TEX_COMMAND = /\\[a-zA-Z]{2}|[\^_]\{|\b[a-zA-Z][\^_]\w\b| = |^\s*[a-zA-Z](?:\([\w, ]+\))?\s*$/;
/** Jetpack's options for size and colour. */
const JETPACK_OPTIONS = /&(?:s|bg|fg)=[\w-]+/g;

function formulaOf(found: Record<string, string | undefined>, hasTypesetting: boolean): Node | undefined {
  if (found.named) return formula(found.named.replace(/\\([[\]])/g, '$1'), false);
  if (found.jetpack) return formula(found.jetpack.replace(JETPACK_OPTIONS, ''), false);
  const displayed = found.dollars ?? found.brackets ?? found.environment;
  const tex = displayed ?? found.parentheses ?? found.dollar ?? '';
  const isEscaped = found.brackets ?? found.parentheses;
  if (isEscaped && !hasTypesetting && !TEX_COMMAND.test(tex)) return undefined;
  return LOOKS_LIKE_TEX.test(tex) ? formula(tex.replaceAll(BREAK, '\n'), !!displayed) : undefined;
}

function split(text: string, pattern: RegExp, hasTypesetting: boolean): Node[] {
  const withBreaks = (part: string): Node[] =>
    part.split(BREAK).flatMap((line, index) => (index ? [element('br'), line] : [line]));
  const parts: Node[][] = [];
  let done = 0;
  for (const { 0: written, index, groups = {} } of text.matchAll(pattern)) {
    const found = formulaOf(groups, hasTypesetting);
    if (!found) continue;
    parts.push(withBreaks(text.slice(done, index)), [found]);
    done = index + written.length;
  }
  return [...parts.flat(), ...withBreaks(text.slice(done))];
}

/** Single dollar signs count only in a post that shows a sign of MathJax, KaTeX or the like. */
export function withFormulas(nodes: Node[], hasTypesetting: boolean): Node[] {
  const forms = hasTypesetting ? [...ALWAYS, SINGLE_DOLLARS] : ALWAYS;
  const pattern = new RegExp(forms.map(({ source }) => source).join('|'), 'gs');
  function findIn(siblings: Node[]): Node[] {
    const parts: Node[][] = [];
    let text = '';
    for (const node of siblings) {
      if (typeof node === 'string') text += node;
      else if (isNamed(node, 'br')) text += BREAK;
      else {
        parts.push(split(text, pattern, hasTypesetting), [node]);
        text = '';
      }
    }
    return [...parts.flat(), ...split(text, pattern, hasTypesetting)].filter((node) => node !== '');
  }
  return rewriteProse(nodes, findIn, INLINE_CODE);
}
