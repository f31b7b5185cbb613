import { checkGeminiTools } from './schema-rules.ts';
import { countTokens, imageSize, refuseIf, serveScript } from './scripted.ts';

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/heic', 'image/heif'];
const SKIP_SIGNATURE = 'skip_thought_signature_validator';
const STATUSES = { 400: 'INVALID_ARGUMENT', 404: 'NOT_FOUND', 429: 'RESOURCE_EXHAUSTED' };

const partsWith = (content, key) => content?.parts.filter((part) => part[key] !== undefined) ?? [];

function checkContents(contents, { signature, needsSignatures }) {
  const turnStart = contents.findLastIndex((one) => one.role === 'user' && !partsWith(one, 'functionResponse').length);
  for (const [index, content] of contents.entries()) {
    refuseIf(
      !content.parts.length,
      `* GenerateContentRequest.contents[${index}].parts: contents.parts must not be empty.`,
    );
    refuseIf(
      content.parts.some(({ text }) => text === ''),
      'Unable to submit request because it must have a text parameter.',
    );
    const calls = partsWith(content, 'functionCall');
    refuseIf(
      calls.length && contents[index - 1]?.role !== 'user',
      'Please ensure that function call turn comes immediately after a user turn or after a function response turn.',
    );
    refuseIf(
      partsWith(content, 'functionResponse').length !== partsWith(contents[index - 1], 'functionCall').length,
      'Please ensure that the number of function response parts is equal to the number of function call parts.',
    );
    for (const { functionCall } of calls)
      refuseIf(
        functionCall.args?.constructor !== Object,
        `Invalid value at 'contents[${index}].parts.function_call.args'`,
      );
    for (const { thoughtSignature } of partsWith(content, 'thoughtSignature'))
      refuseIf(![signature, SKIP_SIGNATURE].includes(thoughtSignature), 'Corrupted thought signature.');
    refuseIf(
      needsSignatures && index > turnStart && calls.length && !calls[0].thoughtSignature,
      'Function call is missing a thought_signature in functionCall parts.',
    );
  }
}

/** Gemini's generateContent. From Gemini 3 on, the first call of each step in the current turn needs its signature. */
export function geminiModel(options = {}, ...replies) {
  const { id = 'gemini-3-pro', contextWindow = 1_048_576 } = options;
  const signature = btoa(`thought of ${id}`);
  const described = { name: `models/${id}`, inputTokenLimit: contextWindow };
  const api = {
    provider: 'google',
    id,
    keyVariable: 'GEMINI_API_KEY',
    base: '/v1beta',
    path: /:streamGenerateContent/,
    lookUp: (path) => ({ '/v1beta/models': { models: [described] }, [`/v1beta/models/${id}`]: described })[path],
    error: (message, code) => ({ error: { code, message, status: STATUSES[code] ?? 'INTERNAL' } }),
    toolsIn: ({ tools = [] }) => tools.flatMap(({ functionDeclarations }) => functionDeclarations),
    resultsIn: ({ contents }) =>
      contents
        .flatMap((one) => partsWith(one, 'functionResponse'))
        .map((part) => part.functionResponse.response.content),
    async check(body, { bytes }) {
      refuseIf(bytes > 20 * 2 ** 20, 'Request payload size exceeds the limit: 20971520 bytes.');
      checkGeminiTools(body);
      options.check?.(body);
      checkContents(body.contents, { signature, needsSignatures: !/^gemini-[12]/.test(id) });
      const images = [];
      const text = JSON.stringify(body, (key, value) => (key === 'inlineData' ? images.push(value) : value));
      for (const { mimeType, data } of images) {
        refuseIf(!IMAGE_TYPES.includes(mimeType), `Unsupported MIME type: ${mimeType}`);
        refuseIf(!(await imageSize(data)), 'Unable to process input image.');
      }
      const input = countTokens(text, 0.6) + images.length * 1120;
      refuseIf(
        input > contextWindow,
        `The input token count (${input}) exceeds the maximum number of tokens allowed (${contextWindow}).`,
      );
      return { usage: { input, cached: 0 } };
    },
    answer({ text, calls }, { usage }) {
      const parts = [{ text }, ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } }))];
      parts[calls.length ? 1 : 0].thoughtSignature = signature;
      const usageMetadata = { promptTokenCount: usage.input, candidatesTokenCount: 7 };
      return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }];
    },
  };
  return serveScript(api, replies);
}
