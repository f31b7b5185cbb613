import type { z } from 'zod';
import type { ToolSource } from './tools/source.ts';

export interface Hints {
  /** Also decides access: a `read` caller gets the read-only tools and no others. */
  readOnly: boolean;
  destructive: boolean;
  idempotent: boolean;
  openWorld: boolean;
}

export const READS_ONLY: Hints = { readOnly: true, destructive: false, idempotent: true, openWorld: false };

interface Named {
  name: string;
  title: string;
  description: string;
}

export interface ToolDefinition<Context, Input extends z.ZodObject = z.ZodObject> extends Named {
  input: Input;
  hints: Hints;
  run(input: z.output<Input>, context: Context, signal: AbortSignal): Promise<Record<string, unknown>>;
}

export interface ResourceDefinition<Context> extends Named {
  uri: string;
  mimeType: string;
  read(context: Context): Promise<string>;
}

interface Completable<Context> {
  /** By argument: the values to offer for what has been typed. */
  complete?: Record<string, (typed: string, context: Context) => Promise<string[]>>;
}

export interface ResourceTemplateDefinition<Context> extends Named, Completable<Context> {
  /** An RFC 6570 template. */
  uriTemplate: string;
  mimeType: string;
  read(variables: Record<string, string>, context: Context): Promise<string>;
  /** The resources that exist under it. One template of a server may have this. */
  list?(
    cursor: string | undefined,
    context: Context,
  ): Promise<{ resources: { uri: string; name: string }[]; nextCursor?: string }>;
  /** These two return a function that stops watching. */
  watch?(variables: Record<string, string>, context: Context, changed: () => void): Promise<() => void>;
  watchList?(context: Context, changed: () => void): () => void;
}

export interface PromptDefinition<Context, Input extends z.ZodObject = z.ZodObject>
  extends Named,
    Completable<Context> {
  /** An object of strings, which is all that prompt arguments can be. */
  input: Input;
  write(input: z.output<Input>, context: Context): Promise<string>;
}

export interface ServerDefinition<Context> {
  name: string;
  title: string;
  instructions: string | (() => string);
  tools: ToolSource<Context>;
  resources?: ResourceDefinition<Context>[];
  resourceTemplates?: ResourceTemplateDefinition<Context>[];
  prompts?: PromptDefinition<Context>[];
}

/** Returns a `defineTool` for one server's context, which infers each handler's input from its schema. */
export function toolsFor<Context>(): <Input extends z.ZodObject>(
  tool: ToolDefinition<Context, Input>,
) => ToolDefinition<Context> {
  return (tool) => tool;
}
