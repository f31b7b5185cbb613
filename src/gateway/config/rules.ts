import { z } from 'zod';
import type { TypedRoute } from '../../approvals/routes/typed-route.ts';
import { MAX_STEPS, parseStep } from '../../approvals/routes/typed-route.ts';
import { quote } from '../../base/text.ts';
import type { Entry } from '../../client/config/entry.ts';
import type { KeyPath } from '../../client/config/file.ts';
import { Failure } from '../../client/failures/failure.ts';
import { isObject, type JsonObject } from '../../client/json.ts';
import { type Condition, readCondition } from './conditions.ts';

export type Action = 'pass' | 'hold' | 'deny';

export interface Rule {
  /** As `file:line`. */
  place: string;
  /** A tool's own name, in which `*` and `?` stand for any text and any character. */
  tool: string;
  conditions: Condition[];
  action: Action;
  /** Of a rule that holds. */
  route: TypedRoute;
}

export const DEFAULT_ROUTE: TypedRoute = { steps: ['editor'], notRequester: false };

const FIX = 'A rule has "tool" and "action", and may have "when". One that holds may have "route" and "notRequester".';

const RULE_SCHEMA = z.strictObject({
  tool: z.string('expected the name of a tool').min(1, 'expected the name of a tool'),
  action: z.enum(['pass', 'hold', 'deny'], 'expected "pass", "hold" or "deny"'),
  when: z
    .custom<JsonObject>(
      (when) => isObject(when) && Object.keys(when).length > 0,
      'expected arguments and their schemas',
    )
    .optional(),
  route: z
    .array(z.string('expected a role, or emails joined by commas'), 'expected a list of steps')
    .min(1, 'expected at least one step')
    .max(MAX_STEPS, `expected at most ${MAX_STEPS} steps`)
    .optional(),
  notRequester: z.boolean('expected true or false').optional(),
  '//': z.unknown().optional(),
});

function readRule(written: unknown, locate: (keys: KeyPath) => string): Rule {
  const fail = (keys: KeyPath, cause: string, fix = FIX): Failure =>
    new Failure('config', `${locate(keys)}: ${cause}.`, fix);
  /** Gives an error of `read` its line. */
  function at<Result>(keys: KeyPath, fix: string, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw fail(keys, `${keys.join('.')}: ${(error as Error).message.replace(/^strict mode: |\.$/g, '')}`, fix);
    }
  }

  const parsed = RULE_SCHEMA.safeParse(written);
  if (!parsed.success) {
    const { issues } = parsed.error;
    const [unknown] = issues.flatMap((issue) => (issue.code === 'unrecognized_keys' ? issue.keys : []));
    if (unknown !== undefined) throw fail([unknown], `a rule has no setting ${quote(unknown)}`);
    const { path, message } = issues[0] as z.core.$ZodIssue;
    throw fail(path as KeyPath, path.length ? `${path.join('.')}: ${message}` : 'a rule is an object');
  }
  const { tool, action, when = {}, route = DEFAULT_ROUTE.steps, notRequester = false } = parsed.data;
  for (const key of ['route', 'notRequester'] as const) {
    if (action !== 'hold' && parsed.data[key] !== undefined)
      throw fail([key], `"${key}" would do nothing in a rule whose action is "${action}"`);
  }
  for (const [index, step] of route.entries()) at(['route', index], 'Fix that step.', () => parseStep(step));
  const conditions = Object.entries(when).map(([argument, schema]) =>
    at(['when', argument], 'Write it in JSON Schema 2020-12, without "format".', () => readCondition(argument, schema)),
  );
  return { place: locate([]), tool, conditions, action, route: { steps: route, notRequester } };
}

export function readRules({ file, keys, written }: Entry): Rule[] {
  const { rules = [] } = written as JsonObject;
  const locate = (inner: KeyPath): string => file.locate([...keys, 'rules', ...inner]);
  if (!Array.isArray(rules)) throw new Failure('config', `${locate([])}: "rules" is not a list.`, FIX);
  return rules.map((rule, index) => readRule(rule, (inner) => locate([index, ...inner])));
}
