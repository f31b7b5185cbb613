// What the file's rules say of a tool, and of one call.

import type { Tool } from '@modelcontextprotocol/client';
import type { TypedRoute } from '../../approvals/routes/typed-route.ts';
import { matchesGlob } from '../../base/glob.ts';
import { quote } from '../../base/text.ts';
import { isAlwaysAsked, offersTool, runsOnTrust } from '../../client/config/server.ts';
import type { JsonObject } from '../../client/json.ts';
import type { ServerEntry } from '../config/file.ts';
import { type Action, DEFAULT_ROUTE, type Rule } from '../config/rules.ts';
import { findLookalike, findLookalikeInside } from './lookalikes.ts';

export interface Ruling {
  action: Action;
  route: TypedRoute;
  /** Absent if no rule matches. */
  rule?: Rule;
  /** How to write the arguments, if the rule can't judge them as they are. Such a call is denied. */
  correction?: string;
}

/** Where the file both passes a tool and asks about every call of it, the stricter of the two counts. */
function rulingBy(entry: ServerEntry, tool: Tool, rule: Rule): Ruling {
  const isHeld = rule.action === 'pass' && isAlwaysAsked(entry.config, tool);
  return { action: isHeld ? 'hold' : rule.action, route: rule.route, rule };
}

function defaultRuling(entry: ServerEntry, tool: Tool): Ruling {
  return { action: runsOnTrust(entry.config, tool) ? 'pass' : 'hold', route: DEFAULT_ROUTE };
}

/** All that can happen to a call of this tool, in order. The last applies when no other does. */
export function rulingsOf(entry: ServerEntry, tool: Tool): Ruling[] {
  const rulings = entry.rules
    .filter((rule) => matchesGlob(rule.tool, tool.name))
    .map((rule) => rulingBy(entry, tool, rule));
  const last = rulings.findIndex(({ rule }) => !rule?.conditions.length);
  return last < 0 ? [...rulings, defaultRuling(entry, tool)] : rulings.slice(0, last + 1);
}

export function isDenied(entry: ServerEntry, tool: Tool): boolean {
  return !offersTool(entry.config, tool.name) || rulingsOf(entry, tool).every(({ action }) => action === 'deny');
}

function correctionFor({ conditions, action }: Rule, given: JsonObject): string | undefined {
  for (const { argument, schema, expected } of conditions) {
    const lookalike = findLookalike(Object.keys(given), [argument]) ?? findLookalikeInside(given[argument], schema);
    if (lookalike) return `Write the argument ${quote(lookalike.written)} as ${quote(lookalike.meant)}.`;
    const hasOtherType = expected && Object.hasOwn(given, argument) && !expected.fits(given[argument]);
    // A rule that passes can simply not match. For any other, neither answer is sure to be the stricter one.
    if (hasOtherType && action !== 'pass') return `Give ${quote(argument)} as a JSON ${expected.type}.`;
  }
  return undefined;
}

function isMet({ conditions }: Rule, given: JsonObject): boolean {
  return conditions.every(
    ({ argument, matches, expected }) =>
      Object.hasOwn(given, argument) && matches(given[argument]) && (expected?.fits(given[argument]) ?? true),
  );
}

/** The first rule that matches decides. */
export function rulingFor(entry: ServerEntry, tool: Tool, given: JsonObject): Ruling {
  for (const rule of entry.rules) {
    if (!matchesGlob(rule.tool, tool.name)) continue;
    const correction = correctionFor(rule, given);
    if (correction) return { ...rulingBy(entry, tool, rule), action: 'deny', correction };
    if (isMet(rule, given)) return rulingBy(entry, tool, rule);
  }
  return defaultRuling(entry, tool);
}
