// The mistakes in a server's rules that show only beside its tools.
import type { Tool } from '@modelcontextprotocol/client';
import { matchesGlob } from '../../base/glob.ts';
import { fold, quote } from '../../base/text.ts';
import { errorFinding, type Finding, warning } from '../../client/failures/failure.ts';
import type { ServerEntry } from '../config/file.ts';
import type { Rule } from '../config/rules.ts';
import { rulingsOf } from './ruling.ts';

export interface RuleReview {
  findings: Finding[];
  /** The names of the tools that are off, since a rule for them can't do what it was meant to. */
  blocked: Set<string>;
}

/** Many schemas allow other arguments than those that they list, without meaning any. */
function mayTake({ inputSchema }: Tool, argument: string): boolean {
  const { properties } = inputSchema;
  const takesOthers = ['patternProperties', 'allOf', 'anyOf', 'oneOf', '$ref'].some((keyword) => inputSchema[keyword]);
  const isFreeForm = !properties || (!Object.keys(properties).length && !!inputSchema.additionalProperties);
  return isFreeForm || takesOthers || Object.hasOwn(properties ?? {}, argument);
}

function unusedRule({ place, tool }: Rule, matchesAny: boolean): Finding {
  return matchesAny
    ? warning(
        'config',
        `${place}: the rule for ${quote(tool)} never applies, since an earlier one decides.`,
        'Move it up.',
      )
    : warning(
        'config',
        `${place}: the rule for ${quote(tool)} matches no tool.`,
        "Check its spelling. It takes the tool's own name, without the server's in front.",
      );
}

/** The tools that a rule would match but for a slip: case, width, a space, a full stop, or the server's name in front. */
function nearMisses({ name: server }: ServerEntry, rule: Rule, tools: Tool[]): Tool[] {
  const typed = fold(rule.tool)
    .trim()
    .replace(/[.。]$/, '');
  const prefix = `${fold(server)}__`;
  const meant = typed.startsWith(prefix) ? typed.slice(prefix.length) : typed;
  return tools.filter(({ name }) => matchesGlob(meant, fold(name)));
}

export function reviewRules(entry: ServerEntry, tools: Tool[]): RuleReview {
  const review: RuleReview = { findings: [], blocked: new Set() };
  function block(affected: Tool[], { place }: Rule, cause: string, key: string): void {
    const fix = `Fix the name in "${key}", and restart the gateway.`;
    review.findings.push(errorFinding('config', `${place}: ${cause}, so those tools are off.`, fix));
    for (const { name } of affected) review.blocked.add(name);
  }

  const reached = tools.map((tool) => ({ tool, rules: rulingsOf(entry, tool).map(({ rule }) => rule) }));
  for (const rule of entry.rules) {
    const pattern = quote(rule.tool);
    const governed = reached.flatMap(({ tool, rules }) => (rules.includes(rule) ? tool : []));
    const matchesAny = tools.some(({ name }) => matchesGlob(rule.tool, name));
    const meant = matchesAny || rule.action === 'pass' ? [] : nearMisses(entry, rule, tools);
    const unknown = rule.conditions.find(({ argument }) => !governed.some((tool) => mayTake(tool, argument)));
    if (meant[0])
      block(
        meant,
        rule,
        `${pattern} matches no tool, but looks meant for some, such as ${quote(meant[0].name)}`,
        'tool',
      );
    else if (!governed.length) review.findings.push(unusedRule(rule, matchesAny));
    else if (unknown)
      block(governed, rule, `no tool that matches ${pattern} has an argument ${quote(unknown.argument)}`, 'when');
  }
  return review;
}
