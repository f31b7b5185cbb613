import type { z } from 'zod';
import { EnglishRefusal } from '../base/refusal.ts';
import { shorten } from '../base/text.ts';
import { mayBeStringified, stringDecoder } from './stringified.ts';

const PROBLEMS_SHOWN = 8;

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'required, but missing';
  if (!mayBeStringified(issue)) return undefined;
  return `expected ${issue.expected}, received a string that does not hold one as JSON`;
}

/** Checks a call's arguments, and names each wrong one in the refusal. A value may come as a string with its JSON. */
export function parseInput<Input extends z.ZodObject>(name: string, schema: Input, input: unknown): z.output<Input> {
  let parsed = schema.safeParse(input ?? {}, { error: describeIssue });
  if (parsed.success) return parsed.data;

  const copy = structuredClone(input);
  const decode = stringDecoder(copy);
  // Each round goes one level deeper.
  while (!parsed.success && decode(parsed.error.issues)) parsed = schema.safeParse(copy, { error: describeIssue });
  if (parsed.success) return parsed.data;

  const problems = parsed.error.issues
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => `- ${shorten(path.length ? `${path.join('.')}: ${message}` : message, 300)}`);
  const known = Object.keys(schema.shape).join(', ') || 'none';
  throw new EnglishRefusal(`Invalid arguments for ${name}:\n${problems.join('\n')}\nIts arguments are: ${known}.`);
}
