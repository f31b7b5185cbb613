// Mermaid and others give colours as CSS variables. librsvg doesn't know those, and would draw black.

/** In the SVG's source, where a value can hold an entity such as `&quot;`. */
const DEFINITION = /(?<![\w-])(--[\w-]+)\s*:((?:&\w+;|[^;}"<])+)/g;
/** Ends a variable that is defined by itself. */
const MAX_DEPTH = 20;

export type Variables = Map<string, string>;

/** The first definition of each, since those for a dark page come later. */
export function findVariables(svg: string): Variables {
  const definitions = [...svg.matchAll(DEFINITION)].map(([, name = '', value = '']) => [name, value.trim()] as const);
  return new Map(definitions.reverse());
}

function closingParenthesis(css: string, from: number): number {
  for (let at = from, open = 1; at < css.length; at++) {
    if (css[at] === '(') open++;
    if (css[at] === ')' && --open === 0) return at;
  }
  return -1;
}

/** Puts its value, or else its fallback, in place of each `var()`. */
export function resolveVariables(css: string, variables: Variables, depth = 0): string {
  let result = '';
  let done = 0;
  while (depth < MAX_DEPTH) {
    const start = css.indexOf('var(', done);
    const end = start < 0 ? -1 : closingParenthesis(css, start + 'var('.length);
    if (end < 0) break;
    const [name = '', ...fallback] = css.slice(start + 'var('.length, end).split(',');
    const value = variables.get(name.trim()) || fallback.join(',').trim();
    result += css.slice(done, start) + resolveVariables(value, variables, depth + 1);
    done = end + 1;
  }
  return result + css.slice(done);
}
