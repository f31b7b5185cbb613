import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { formatCount, isLongerThan } from '../../base/text.ts';
import { type Hints, READS_ONLY, toolsFor } from '../../guard/definitions.ts';
import type { GitHub } from './github.ts';

export const defineTool = toolsFor<GitHub>();

export const READS: Hints = { ...READS_ONLY, openWorld: true };
export const WRITES: Hints = { readOnly: false, destructive: false, idempotent: false, openWorld: true };

export const issueNumber = z
  .int()
  .min(1)
  .max(2 ** 31 - 1)
  .describe("The issue's number, an integer.");
export const page = z.int().min(1).default(1);

export function stringUpTo(characters: number): z.ZodString {
  return z
    .string()
    .refine((text) => !isLongerThan(text, characters), `over GitHub's limit of ${formatCount(characters)} characters`);
}

// Only what is used, and leniently: an issue that was made must not be reported as a failure for a missing field.
export const COMMENT = z.object({
  html_url: z.string(),
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  created_at: z.string().optional(),
});

export const ISSUE = COMMENT.extend({
  number: z.int(),
  title: z.string().optional(),
  state: z.string().optional(),
  repository_url: z.string().optional(),
  labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).catch([]),
  comments: z.int().optional(),
  updated_at: z.string().optional(),
  pull_request: z.unknown().optional(),
});

export type Issue = z.output<typeof ISSUE>;

export function issueFields({
  number,
  title,
  state,
  html_url,
  user,
  labels,
  comments,
  updated_at,
}: Issue): Record<string, unknown> {
  return { number, title, state, url: html_url, author: user?.login, labels, comment_count: comments, updated_at };
}

/** GitHub's issue endpoints take pull requests too. */
export async function requireIssue(github: GitHub, number: number): Promise<Issue> {
  const { data } = await github.send(
    'GET /repos/{owner}/{repo}/issues/{issue_number}',
    { issue_number: number },
    ISSUE,
  );
  if (data.pull_request)
    throw new EnglishRefusal(`#${number} is a pull request (${data.html_url}). This server handles only issues.`);
  return data;
}
