// The shape of each message from a server. The SDK exports shapes that span both eras; this adds where an era differs.
import { specTypeSchemas } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { JsonObject } from '../json.ts';

/** The SDK types them as standard schemas, which hides their fields. */
export const SPEC = specTypeSchemas as unknown as Record<keyof typeof specTypeSchemas, z.ZodObject>;

/** The field that holds the items of each list, and the shape of one. */
export const LISTS = new Map([
  ['tools/list', { field: 'tools', item: SPEC.Tool }],
  ['prompts/list', { field: 'prompts', item: SPEC.Prompt }],
  ['resources/list', { field: 'resources', item: SPEC.Resource }],
  ['resources/templates/list', { field: 'resourceTemplates', item: SPEC.ResourceTemplate }],
]);

const ERROR = z.object({ code: z.int(), message: z.string().default(''), data: z.unknown().optional() });
export const ERROR_RESPONSE = SPEC.JSONRPCErrorResponse.extend({ error: ERROR });

function byMethod(shapes: z.ZodObject[]): Map<unknown, z.ZodObject> {
  return new Map(shapes.map((shape) => [(shape.shape.method as z.ZodLiteral).value, shape]));
}

function optionsOf(union: z.ZodType): z.ZodObject[] {
  return (union as z.ZodUnion<z.ZodObject[]>).options;
}

/** A server's requests and notifications. */
export const SERVER_MESSAGES = byMethod([
  ...optionsOf(SPEC.ServerRequest),
  ...optionsOf(SPEC.ServerNotification),
  SPEC.TaskStatusNotification,
]);

const MAP = z.record(z.string(), z.unknown());
/** Fields of other kinds of result. Even as null, the SDK would take them as a sign of that kind. */
const OF_OTHER_KINDS = { task: MAP.optional(), inputRequests: MAP.optional(), requestState: z.string().optional() };
const CAPABILITIES = { capabilities: SPEC.ServerCapabilities.default({}) };

function pagesWith(fields: z.ZodRawShape): [string, z.ZodObject][] {
  // The items are read one by one, so that a faulty one doesn't take the rest along.
  return [...LISTS].map(([method, { field }]) => [
    method,
    SPEC.Result.extend({ ...fields, [field]: z.array(z.unknown()) }),
  ]);
}

const CONTENT = z.array(SPEC.ContentBlock);
const LEGACY_CALL_RESULT = SPEC.CallToolResult.extend({
  ...OF_OTHER_KINDS,
  content: CONTENT.optional(),
  structuredContent: MAP.optional(),
});
const LEGACY_CREATED_TASK = SPEC.Result.extend({ task: SPEC.Task.partial() });
const LEGACY_RESULTS = new Map<string, z.ZodObject>([
  ['initialize', SPEC.InitializeResult.extend(CAPABILITIES)],
  ...pagesWith({}),
  ['tools/call', LEGACY_CALL_RESULT],
  ['prompts/get', SPEC.GetPromptResult],
  ['resources/read', SPEC.ReadResourceResult],
  ['tasks/get', SPEC.GetTaskResult.partial()],
  ['tasks/result', LEGACY_CALL_RESULT],
]);

const COMPLETE = { resultType: z.string().default('complete') };
const CACHEABLE = {
  ...COMPLETE,
  ttlMs: z.int().min(0).default(0),
  cacheScope: z.enum(['public', 'private']).default('private'),
};
const URL_ELICITATION = SPEC.ElicitRequestURLParams.partial({ elicitationId: true });
const INPUT_REQUESTS = z.record(
  z.string(),
  z.union([
    SPEC.ElicitRequest.extend({ params: z.union([SPEC.ElicitRequestFormParams, URL_ELICITATION]) }),
    SPEC.CreateMessageRequest,
    SPEC.ListRootsRequest,
  ]),
);
const INPUT_REQUIRED = SPEC.Result.extend({ ...OF_OTHER_KINDS, inputRequests: INPUT_REQUESTS.optional() });
const CALL_RESULT = SPEC.CallToolResult.extend({ ...COMPLETE, ...OF_OTHER_KINDS, content: CONTENT });
const TASK = SPEC.Result.extend({
  ...COMPLETE,
  taskId: z.string(),
  status: SPEC.TaskStatus,
  statusMessage: z.string().optional(),
  createdAt: z.string(),
  lastUpdatedAt: z.string(),
  ttlMs: z.int().nullable(),
  pollIntervalMs: z.int().optional(),
  inputRequests: INPUT_REQUESTS.optional(),
  result: CALL_RESULT.partial({ content: true }).extend({ resultType: z.string().optional() }).optional(),
  error: ERROR.optional(),
});
const MODERN_RESULTS = new Map<string, z.ZodObject>([
  ['server/discover', SPEC.DiscoverResult.extend({ ...COMPLETE, ...CAPABILITIES })],
  ...pagesWith({ ...CACHEABLE, nextCursor: z.string().optional() }),
  ['tools/call', CALL_RESULT],
  ['prompts/get', SPEC.GetPromptResult.extend(COMPLETE)],
  ['resources/read', SPEC.ReadResourceResult.extend(CACHEABLE)],
  ['tasks/get', TASK],
]);
const MODERN_RESULT = SPEC.Result.extend(COMPLETE);

export interface SentRequest {
  id: string | number;
  method: string;
  isModern: boolean;
}

export function shapeOfResult({ method, isModern }: SentRequest, result: JsonObject): z.ZodObject {
  if (!isModern && method === 'tools/call' && result.task) return LEGACY_CREATED_TASK;
  if (!isModern) return LEGACY_RESULTS.get(method) ?? SPEC.Result;
  if (result.resultType === 'input_required') return INPUT_REQUIRED;
  if (result.resultType === 'task') return TASK;
  return MODERN_RESULTS.get(method) ?? MODERN_RESULT;
}
