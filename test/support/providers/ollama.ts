import { checkLocalServerTools } from './schema-rules.ts';
import { countTokens, refuseIf, serveScript } from './scripted.ts';

const IMAGE_TOKENS = 768;

const partsOf = ({ content }) => (Array.isArray(content) ? content : [{ text: content ?? '' }]);

/**
 * Ollama's OpenAI-compatible API. It keeps the system message, the tools and as many of the latest messages as fit, cuts
 * what is still too long, and says nothing: its usage counts only what it kept. `kept` has those messages, by reply.
 */
export async function ollamaModel(options = {}, ...replies) {
  const { id = 'qwen3', contextWindow = 4096, perJapaneseCharacter = 0.7 } = options;
  const name = id.includes(':') ? id : `${id}:latest`;
  const count = (value) => countTokens(value, perJapaneseCharacter);
  const tokensOf = (message) =>
    partsOf(message).reduce((sum, part) => sum + (part.image_url ? IMAGE_TOKENS : count(part.text)), 4) +
    (message.tool_calls ?? []).reduce((sum, call) => sum + count(call.function), 0);
  const kept = [];
  const api = {
    provider: 'openai-compatible',
    id,
    base: '/v1',
    path: /^\/v1\/chat\/completions$/,
    end: 'data: [DONE]\n\n',
    lookUp: (path) =>
      ({
        '/v1/models': { object: 'list', data: [{ id: name, object: 'model', owned_by: 'library' }] },
        // Only models that are loaded.
        '/api/ps': { models: kept.length ? [{ name, model: name, context_length: contextWindow }] : [] },
      })[path],
    error: (message) => ({ error: { message, type: 'invalid_request_error', param: null, code: null } }),
    toolsIn: ({ tools = [] }) => tools.map((tool) => tool.function),
    resultsIn: ({ messages }) => messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
    check(body) {
      checkLocalServerTools(body);
      options.check?.(body);
      for (const call of body.messages.flatMap((message) => message.tool_calls ?? []))
        refuseIf(!call.function.arguments.startsWith('{'), 'invalid tool call arguments');
      for (const { image_url: image } of body.messages.flatMap(partsOf).filter((part) => part.image_url)) {
        refuseIf(!/^data:image\/(jpeg|jpg|png|webp);base64,/.test(image.url), 'invalid image input');
      }
      const system = body.messages.filter(({ role }) => role === 'system');
      const rest = body.messages.filter(({ role }) => role !== 'system');
      const sizes = rest.map(tokensOf);
      let input = [...system.map(tokensOf), ...sizes].reduce(
        (sum, size) => sum + size,
        body.tools ? count(body.tools) : 0,
      );
      let first = 0;
      while (input > contextWindow && first < rest.length - 1) input -= sizes[first++];
      kept.push([...system, ...rest.slice(first)]);
      return { usage: { input: Math.min(input, contextWindow), cached: 0 } };
    },
    answer({ text, calls }, { usage }) {
      const toolCalls = calls.map(({ id: callId, name: tool, input }, index) => ({
        index,
        id: `call_${callId.slice(0, 8)}`,
        type: 'function',
        function: { name: tool, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
      }));
      const chunk = (rest) => ({ id: 'chatcmpl-1', model: id, system_fingerprint: 'fp_ollama', ...rest });
      return [
        chunk({ choices: [{ delta: { role: 'assistant', content: '', reasoning: 'Let me see.' } }] }),
        chunk({ choices: [{ delta: { content: text, ...(calls.length && { tool_calls: toolCalls }) } }] }),
        chunk({ choices: [{ delta: {}, finish_reason: calls.length ? 'tool_calls' : 'stop' }] }),
        chunk({ choices: [], usage: { prompt_tokens: usage.input, completion_tokens: 7 } }),
      ];
    },
  };
  return { ...(await serveScript(api, replies)), kept };
}
