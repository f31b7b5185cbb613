import { z } from 'zod';
import type { Agent } from '../../audit/actor.ts';
import { MAX_ID } from '../../base/paging.ts';
import type { Hints } from '../../guard/definitions.ts';
import { toolsFor } from '../../guard/definitions.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';

export interface ToolContext {
  blog: Blog;
  agent: Agent;
  origin: string;
  /** Aborts when the server starts to shut down. */
  closing: AbortSignal;
}

export const defineTool = toolsFor<ToolContext>();

/** Adds something and takes nothing away. */
export const ADDS: Hints = { readOnly: false, destructive: false, idempotent: false, openWorld: false };

/** Files a request. Only a person's approval carries it out. */
export const ASKS: Hints = { ...ADDS, idempotent: true };

export const positiveInteger = z.int().min(1).max(MAX_ID);
export const articleId = positiveInteger.describe("The article's id, an integer.");
export const note = z
  .string()
  .optional()
  .describe('For the reviewers: what this is, or what changed since they last saw it. At most 2,000 characters.');
export const cursor = z.string().optional().describe('next_cursor from the previous page.');

// Lengths are checked by the use cases, which the admin site shares. Some clients strip bounds from schemas anyway.
export const contentFields = z.object({
  title: z.string().describe(`Plain text, at most ${LIMITS.title} characters.`),
  body: z.string().describe('Markdown as get_markdown_guide describes, at most 1,000,000 characters.'),
  slug: z
    .string()
    .optional()
    .describe(`The URL's last part: lowercase ASCII letters, digits, - and _, at most ${LIMITS.slug}.`),
  summary: z.string().optional().describe('Plain text for lists, at most 1,000 characters.'),
  topics: z
    .array(z.string())
    .optional()
    .describe(`The whole list: at most ${LIMITS.topicCount} names of up to ${LIMITS.topic} characters, no commas.`),
  cover_image: z.string().nullable().optional().describe('A url from upload_image. null or "" for none.'),
});
