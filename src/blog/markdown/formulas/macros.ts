// TeX macros that last through one article, as they do in MathJax, and a bound on the work that they can cause.
import type { KatexOptions } from 'katex';

/** KaTeX looks a symbol up about twice, so this leaves the longest formula room for its macros. */
const MAX_STEPS_IN_FORMULA = 100_000;
/** Without this, a short formula could use a costly macro thousands of times. */
const STEPS_IN_ARTICLE = { always: 200_000, perCharacter: 20, atMost: 2_000_000 };

export class TooLarge extends Error {}

interface TexToken {
  text: string;
}

/** As everywhere in KaTeX, the tokens are in reverse order. */
interface Expansion {
  tokens: TexToken[];
  numArgs: number;
  delimiters?: string[][];
  unexpandable?: boolean;
}

type Macro = string | Expansion | ((expander: Expander) => string | Expansion);

/** What we use of KaTeX's `MacroExpander`, which it exports no type for. */
interface Expander {
  stack: TexToken[];
  macros: { set(name: string, macro: Macro, isGlobal: boolean): void };
  future(): TexToken;
  popToken(): TexToken;
  pushTokens(tokens: TexToken[]): void;
  consumeSpaces(): void;
  consumeArg(delimiters?: string[]): { tokens: TexToken[]; end: TexToken };
}

function takeIfNext(expander: Expander, text: string): TexToken | undefined {
  expander.consumeSpaces();
  return expander.future().text === text ? expander.popToken() : undefined;
}

/** An argument in square brackets, with its brackets. */
function takeOption(expander: Expander): TexToken[] | undefined {
  const start = takeIfNext(expander, '[');
  if (!start) return undefined;
  const { tokens, end } = expander.consumeArg([']']);
  return [end, ...tokens, start];
}

function withDefault(expansion: Expansion, option: TexToken[]): Macro {
  const delimiters = [['['], [']'], ...Array.from({ length: expansion.numArgs - 1 }, () => [])];
  return (expander) => {
    expander.consumeSpaces();
    if (expander.future().text !== '[') expander.pushTokens(option);
    return { ...expansion, delimiters };
  };
}

/** KaTeX's own refuses a name that exists, and has no optional argument. */
function newCommand(expander: Expander): string {
  takeIfNext(expander, '*');
  const [name, ...more] = expander.consumeArg().tokens;
  if (!name || more.length) throw new Error("\\newcommand's first argument must be a macro name");
  const count = takeOption(expander)?.map(({ text }) => text.trim());
  const numArgs = Number(count?.slice(1, -1).join('') ?? 0);
  if (!/^\d$/.test(String(numArgs))) throw new Error('a macro takes 0 to 9 arguments');
  const option = numArgs ? takeOption(expander) : undefined;
  const expansion = { tokens: expander.consumeArg().tokens, numArgs };
  expander.macros.set(name.text, option ? withDefault(expansion, option) : expansion, true);
  return '';
}

/** Commands of MathJax that KaTeX lacks, or is stricter about. */
const PREDEFINED: Record<string, Macro> = {
  '\\newcommand': newCommand,
  '\\renewcommand': newCommand,
  '\\DeclareMathOperator': (expander) => `\\gdef#1{\\operatorname${takeIfNext(expander, '*') ? '*' : ''}{#2}}`,
  '\\mbox': '\\text',
  '\\label': { tokens: [], numArgs: 1 },
  '\\require': { tokens: [], numArgs: 1 },
};

/** KaTeX keeps a formula's colour and tag in macros with an `@`, and authors set `\arraystretch` for one table. */
function isForOneFormula(name: string): boolean {
  return name.includes('@') || name === '\\arraystretch';
}

export interface ArticleMacros {
  /** For KaTeX's options. */
  macros: KatexOptions['macros'];
  /** Call it after each formula, also one that failed. Tells whether it used what an earlier one defined. */
  endFormula(): { usedEarlierMacro: boolean };
}

export function createArticleMacros(bodyLength: number): ArticleMacros {
  const definitions = { ...PREDEFINED };
  const definedEarlier = new Set<string>();
  const newFormula = () => ({ steps: 0, defined: new Set<string>(), usedEarlierMacro: false });
  let formula = newFormula();
  const { always, perCharacter, atMost } = STEPS_IN_ARTICLE;
  let stepsLeft = Math.min(always + perCharacter * bodyLength, atMost);

  function spend(steps: number): void {
    formula.steps += steps;
    stepsLeft -= steps;
    if (formula.steps > MAX_STEPS_IN_FORMULA || stepsLeft < 0) throw new TooLarge('its macros make it too long');
  }

  /** KaTeX's own limit counts expansions, however long each is. The stack holds arguments that macros made. */
  function counted(macro: Exclude<Macro, string>): Macro {
    return (expander) => {
      const expansion = typeof macro === 'function' ? macro(expander) : macro;
      if (typeof expansion !== 'string') spend(expansion.tokens.length + (expansion.numArgs && expander.stack.length));
      return expansion;
    };
  }

  const macros = new Proxy(definitions, {
    // KaTeX asks this about every symbol that it reads.
    getOwnPropertyDescriptor(_, name: string) {
      spend(1);
      if (definedEarlier.has(name)) formula.usedEarlierMacro = true;
      return Reflect.getOwnPropertyDescriptor(definitions, name);
    },
    get(_, name: string) {
      const macro = definitions[name];
      if (!macro || !Object.hasOwn(definitions, name) || typeof macro === 'string') return macro;
      return typeof macro === 'object' && macro.unexpandable ? macro : counted(macro);
    },
    set(_, name: string, macro: Macro) {
      formula.defined.add(name);
      return Reflect.set(definitions, name, macro);
    },
  });

  function endFormula(): { usedEarlierMacro: boolean } {
    const { defined, usedEarlierMacro } = formula;
    for (const name of defined) {
      if (isForOneFormula(name)) delete definitions[name];
      else if (Object.hasOwn(definitions, name)) definedEarlier.add(name);
    }
    formula = newFormula();
    return { usedEarlierMacro };
  }

  return { macros, endFormula };
}
