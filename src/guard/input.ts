import type { z } from 'zod';
import { EnglishRefusal } from '../base/refusal.ts';
import { shorten } from '../base/text.ts';

const PROBLEMS_SHOWN = 8;

/** Checks a call's arguments, and names each wrong one in the refusal. */
export function parseInput<Input extends z.ZodObject>(name: string, schema: Input, input: unknown): z.output<Input> {
  const parsed = schema.safeParse(input ?? {}, {
    error: (issue) => (issue.input === undefined ? 'required, but missing' : undefined),
  });
  if (parsed.success) return parsed.data;

  const problems = parsed.error.issues
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => `- ${shorten(path.length ? `${path.join('.')}: ${message}` : message, 300)}`);
  const known = Object.keys(schema.shape).join(', ') || 'none';
  throw new EnglishRefusal(`Invalid arguments for ${name}:\n${problems.join('\n')}\nIts arguments are: ${known}.`);
}
