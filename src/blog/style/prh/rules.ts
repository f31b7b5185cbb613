// From a rule of a prh file to terms.
import { z } from 'zod';
import { type Message, message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { oneLine, quote } from '../../../base/text.ts';
import { readTerms, writeTerm } from '../terms/lines.ts';
import { applyTerms } from '../terms/matching.ts';
import { anySpellingSource, literalSource, type Term, termPattern } from '../terms/term.ts';

const patterns = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]).nullish();

const RULE = z.object({
  expected: z.string(),
  pattern: patterns,
  patterns,
  regexpMustEmpty: z
    .string()
    .regex(/^\$[1-9]\d?$/)
    .nullish(),
  options: z.object({ wordBoundary: z.stringbool().nullish() }).nullish(),
  specs: z.array(z.object({ from: z.string(), to: z.string() })).nullish(),
  prh: z.string().nullish(),
});

type Rule = z.infer<typeof RULE>;

/** prh knows only g, i, m and y, and takes a pattern with another flag for a word, which nobody means. */
const EXPRESSION = /^\/(.*)\/([dgimsuvy]*)$/;

export type ReadRule = { terms: Term[] } | { problem: Message };

function parseRule(given: unknown): z.ZodSafeParseResult<Rule> {
  const rule = typeof given === 'string' ? { expected: given } : (given as Partial<Rule> | null);
  // prh ignores other keys, but a misspelt `pattern` would make another rule of it.
  return (rule?.pattern || rule?.patterns ? RULE : RULE.strict()).safeParse(rule);
}

function patternsOf({ pattern, patterns }: Rule): string[] {
  return [pattern ?? patterns ?? []].flat();
}

/** The one expression that prh makes of a rule. Its groups count on through all the patterns. */
function expressionOf(rule: Rule): RegExp {
  const parts = patternsOf(rule).map((pattern) => {
    const [, source = literalSource(pattern), flags = ''] = EXPRESSION.exec(pattern) ?? [];
    return { source, flags };
  });
  const sources = parts.length ? parts.map(({ source }) => source) : [anySpellingSource(rule.expected)];
  const joined = sources.map((source) => (rule.options?.wordBoundary ? `\\b${source}\\b` : source)).join('|');
  const isList = Array.isArray(rule.pattern ?? rule.patterns);
  return termPattern(isList ? `(?:${joined})` : joined, parts.map(({ flags }) => flags).join(''));
}

/** Words read better than an expression, in the list and in the guide, so they are tried first. */
function formsOf(rule: Rule): Term[][] {
  const shared = { right: rule.expected, note: oneLine(rule.prh ?? '') };
  const unlessGroup = Number(rule.regexpMustEmpty?.slice(1)) || undefined;
  const exact = [{ ...shared, wrong: expressionOf(rule), unlessGroup }];
  const words = patternsOf(rule);
  if (typeof rule.options?.wordBoundary === 'boolean' || words.some((word) => EXPRESSION.test(word))) return [exact];
  if (!words.length) return [/[a-z\d]/i.test(rule.expected) ? [{ ...shared, wrong: undefined }] : [], exact];
  return [words.filter((word) => word !== rule.expected).map((wrong) => ({ ...shared, wrong })), exact];
}

function termsOf(rule: Rule): ReadRule {
  // Through their written form, which is what is stored.
  const forms = formsOf(rule).map((terms) => terms.flatMap((term) => readTerms(writeTerm(term))));
  const failed = forms.map((terms) => rule.specs?.find(({ from, to }) => applyTerms(terms, from) !== to));
  const terms = forms.find((_, index) => !failed[index]);
  if (terms) return terms.length ? { terms } : { problem: message('prh.finds_nothing', {}) };
  const { from = '', to = '' } = failed.at(-1) ?? {};
  const got = quote(applyTerms(forms.at(-1) ?? [], from));
  return { problem: message('prh.spec_failed', { from: quote(from), to: quote(to), got }) };
}

export function readRule(given: unknown): ReadRule {
  const { data: rule, error } = parseRule(given);
  if (!rule) {
    const paths = error.issues.map((issue) => [
      ...issue.path,
      ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(-1) : []),
    ]);
    return { problem: message('prh.bad_key', { key: quote(z.core.toDotPath(paths.at(-1) ?? []) || 'expected') }) };
  }
  try {
    return termsOf(rule);
  } catch (error) {
    if (error instanceof Refusal) return { problem: message('prh.too_long', {}) };
    if (!(error instanceof SyntaxError)) throw error;
    return { problem: message('prh.bad_expression', { reason: error.message.split(': ').at(-1) ?? '' }) };
  }
}

export function expectedOf(given: unknown): string | undefined {
  const expected = typeof given === 'string' ? given : (given as Partial<Rule> | null)?.expected;
  return typeof expected === 'string' ? expected : undefined;
}

/** The rule's pattern as `prh --rules-yaml` prints it, which is how `ignoreRules` names one. */
export function printedPatternOf(given: unknown): string | undefined {
  const { data: rule } = parseRule(given);
  try {
    return rule && String(expressionOf(rule));
  } catch {
    // `readRule` reports it.
    return undefined;
  }
}
