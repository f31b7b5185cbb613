import { checkOpenAiTools } from './schema-rules.ts';
import { countTokens, digest, imageSize, refuseIf, serveScript } from './scripted.ts';

const TOO_LONG = 'Your input exceeds the context window of this model. Please adjust your input and try again.';

const ofType = (input, type) => input.filter((item) => item.type === type);

function checkItems({ input, store }, encrypted) {
  const ids = (type) => ofType(input, type).map((item) => item.call_id);
  const [called, answered] = [ids('function_call'), ids('function_call_output')];
  for (const id of called) {
    refuseIf(id.length > 64, "Invalid 'input.call_id': string too long. Expected a string with maximum length 64.");
    refuseIf(!answered.includes(id), `No tool output found for function call ${id}.`);
  }
  for (const id of answered)
    refuseIf(!called.includes(id), `No tool call found for function call output with call_id ${id}.`);
  for (const [index, item] of input.entries()) {
    const isReasoning = item.type === 'reasoning';
    const isReference = item.type === 'item_reference' || (isReasoning && !item.encrypted_content);
    refuseIf(
      isReference && store === false,
      `Item with id '${item.id}' not found. Items are not persisted when \`store\` is set to false.`,
      404,
    );
    refuseIf(
      isReasoning && item.encrypted_content !== encrypted,
      `The encrypted content for item ${item.id} could not be verified.`,
    );
    const next = input[index + 1];
    refuseIf(
      isReasoning && next?.role !== 'assistant' && next?.type !== 'function_call',
      `Item '${item.id}' of type 'reasoning' was provided without its required following item.`,
    );
    refuseIf(
      item.role === 'assistant' && item.id && input[index - 1]?.type !== 'reasoning',
      `Item '${item.id}' of type 'message' was provided without its required 'reasoning' item.`,
    );
    refuseIf(
      item.type === 'function_call' && !/^[\w-]+$/.test(item.name),
      `Invalid 'input[${index}].name': string does not match pattern.`,
    );
  }
}

function eventsOf({ text, calls }, { usage }, { input }, encrypted) {
  const tag = digest(input);
  const items = [
    { type: 'reasoning', id: `rs_${tag}`, encrypted_content: encrypted },
    ...(text ? [{ type: 'message', id: `msg_${tag}` }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: 'function_call',
      id: `fc_${id}`,
      call_id: `call_${id}`,
      name,
      arguments: typeof input === 'string' ? input : JSON.stringify(input),
      status: 'completed',
    })),
  ];
  return [
    { type: 'response.created', response: { id: `resp_${tag}`, created_at: 1, model: 'scripted' } },
    ...items.flatMap((item, index) => [
      { type: 'response.output_item.added', output_index: index, item },
      ...(item.type === 'message' ? [{ type: 'response.output_text.delta', item_id: item.id, delta: text }] : []),
      { type: 'response.output_item.done', output_index: index, item },
    ]),
    { type: 'response.completed', response: { usage: { input_tokens: usage.input, output_tokens: 7 } } },
  ];
}

/** OpenAI's Responses API, with a reasoning model. Its list of models does not give their context windows. */
export function openaiModel(options = {}, ...replies) {
  const { id = 'gpt-5', contextWindow = 272_000 } = options;
  const encrypted = btoa(`reasoning of ${id}`);
  const described = { id, object: 'model' };
  const api = {
    provider: 'openai',
    id,
    keyVariable: 'OPENAI_API_KEY',
    base: '/v1',
    path: /^\/v1\/responses$/,
    lookUp: (path) => ({ '/v1/models': { data: [described] }, [`/v1/models/${id}`]: described })[path],
    error: (message) => ({
      error: { message, type: 'invalid_request_error', code: message === TOO_LONG ? 'context_length_exceeded' : null },
    }),
    toolsIn: ({ tools = [] }) => tools,
    resultsIn: ({ input }) => ofType(input, 'function_call_output').map(({ output }) => output[0]?.text ?? output),
    async check(body, { bytes }) {
      refuseIf(bytes > 50e6, 'Request too large.', 413);
      checkOpenAiTools(body);
      options.check?.(body);
      checkItems(body, encrypted);
      const images = [];
      const text = JSON.stringify(body, (key, value) => (key === 'image_url' ? images.push(value) : value));
      for (const url of images)
        refuseIf(
          !(await imageSize(url.split(',')[1])),
          'The image data you provided does not represent a valid image.',
        );
      const input = countTokens(text, 0.75) + images.length * 1100;
      refuseIf(input > contextWindow, TOO_LONG);
      return { usage: { input, cached: 0 } };
    },
    answer: (reply, checked, body) => eventsOf(reply, checked, body, encrypted),
  };
  return serveScript(api, replies);
}
