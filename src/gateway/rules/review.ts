// The mistakes in a server's rules that show only beside its tools.
import type { Tool } from '@modelcontextprotocol/client';
import { matchesGlob } from '../../base/glob.ts';
import { quote } from '../../base/text.ts';
import { Failure, type Finding, warning } from '../../client/failures/failure.ts';
import type { ServerEntry } from '../config/file.ts';
import type { Rule } from '../config/rules.ts';
import { rulingsOf } from './ruling.ts';

export interface RuleReview {
  findings: Finding[];
  /** The names of the tools that are off, since a rule for them can't do what it was meant to. */
  blocked: Set<string>;
}

/** A schema that lists no arguments, or that takes others too, may take any. */
function mayTake({ inputSchema }: Tool, argument: string): boolean {
  const { properties } = inputSchema;
  const takesOthers = ['additionalProperties', 'patternProperties', 'allOf', 'anyOf', 'oneOf', '$ref'].some(
    (keyword) => inputSchema[keyword],
  );
  return !properties || takesOthers || Object.hasOwn(properties, argument);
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

export function reviewRules(entry: ServerEntry, tools: Tool[]): RuleReview {
  const review: RuleReview = { findings: [], blocked: new Set() };
  const reached = tools.map((tool) => ({ tool, rules: rulingsOf(entry, tool).map(({ rule }) => rule) }));
  for (const rule of entry.rules) {
    const governed = reached.flatMap(({ tool, rules }) => (rules.includes(rule) ? tool : []));
    if (!governed.length) {
      review.findings.push(
        unusedRule(
          rule,
          tools.some(({ name }) => matchesGlob(rule.tool, name)),
        ),
      );
      continue;
    }
    const unknown = rule.conditions.find(({ argument }) => !governed.some((tool) => mayTake(tool, argument)));
    if (!unknown) continue;
    const message = `${rule.place}: no tool that matches ${quote(rule.tool)} has an argument ${quote(unknown.argument)}, so those tools are off.`;
    review.findings.push(new Failure('config', message, 'Fix the name in "when", and restart the gateway.').finding);
    for (const { name } of governed) review.blocked.add(name);
  }
  return review;
}
