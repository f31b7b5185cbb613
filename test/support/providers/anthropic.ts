import { checkAnthropicTools } from './schema-rules.ts';
import { countTokens, digest, imageSize, refuseIf, serveScript } from './scripted.ts';

const BINDING_BETA = 'thinking-binding-controls-2026-08-01';
const ERROR_TYPES = { 400: 'invalid_request_error', 404: 'not_found_error', 413: 'request_too_large' };
const MIN_CACHED_TOKENS = 1024;
const CACHE_LOOKBACK_BLOCKS = 20;

const blocksOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
const ofType = (message, type) => blocksOf(message?.content).filter((block) => block.type === type);
const withInner = (block) => [block, ...(block.type === 'tool_result' ? blocksOf(block.content) : [])];

/** Every block of the prompt, in the order in which it is cached and bound. */
function promptOf({ tools = [], system, messages }) {
  const entry = (role, path, { cache_control: mark, ...block }) => ({ role, path, block, isMarked: Boolean(mark) });
  return [
    ...tools.map((tool) => entry('tool', 'tools', tool)),
    ...blocksOf(system).map((block) => entry('system', 'system', block)),
    ...messages.flatMap(({ role, content }, index) =>
      blocksOf(content).map((block, place) => entry(role, `messages.${index}.content.${place}`, block)),
    ),
  ];
}

function checkMessages({ messages }) {
  refuseIf(messages[0]?.role !== 'user', 'messages: first message must use the "user" role');
  refuseIf(messages.at(-1).role !== 'user', 'This model does not support assistant message prefill.');
  const seen = new Set();
  for (const [index, message] of messages.entries()) {
    const fail = (isWrong, why) => refuseIf(isWrong, `messages.${index}: ${why}`);
    const blocks = blocksOf(message.content);
    fail(!blocks.length, 'all messages must have non-empty content');
    for (const { type, text } of blocks.flatMap(withInner))
      fail(type === 'text' && !text.trim(), 'text content blocks must contain non-whitespace text');
    fail(blocks.at(-1).type === 'thinking', 'The final block in an assistant message cannot be `thinking`.');
    const results = ofType(message, 'tool_result');
    const called = ofType(messages[index - 1], 'tool_use').map(({ id }) => id);
    const answered = blocks.slice(0, results.length).map((block) => block.tool_use_id);
    for (const id of called)
      fail(
        !answered.includes(id),
        `\`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${id}`,
      );
    for (const { tool_use_id: id } of results)
      fail(!called.includes(id), `unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${id}`);
    for (const { id, input, name } of ofType(message, 'tool_use')) {
      fail(!/^[\w-]+$/.test(id), "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'");
      fail(!name, 'tool_use.name: String should have at least 1 character');
      fail(seen.has(id), '`tool_use` ids must be unique');
      fail(input?.constructor !== Object, 'tool_use.input: Input should be a valid dictionary');
      seen.add(id);
    }
  }
}

async function checkImages(prompt) {
  const images = prompt.flatMap(({ block }) => withInner(block)).filter(({ type }) => type === 'image');
  refuseIf(images.length > 100, `too many images and documents: ${images.length} + 0 > 100`);
  const [side, kind] = images.length > 20 ? [2000, ' for many-image requests'] : [8000, ''];
  for (const { source } of images) {
    refuseIf(
      source.data.length > 5 * 2 ** 20,
      `image exceeds 5 MB maximum: ${source.data.length} bytes > 5242880 bytes`,
    );
    const size = await imageSize(source.data);
    refuseIf(!size, 'Could not process image');
    refuseIf(source.media_type !== `image/${size.format}`, 'Image does not match the provided media type');
    refuseIf(
      Math.max(size.width, size.height) > side,
      `At least one of the image dimensions exceed max allowed size${kind}: ${side} pixels`,
    );
  }
}

async function tokensOf(block) {
  if (block.type === 'tool_result')
    return (await Promise.all(blocksOf(block.content).map(tokensOf))).reduce((sum, count) => sum + count, 10);
  if (block.type !== 'image') return countTokens(block.text ?? block.thinking ?? block);
  const { width, height } = await imageSize(block.source.data);
  return Math.min(1600, Math.ceil((width * height) / 750));
}

/**
 * A signature names all that came before its block, and the thinking block before it. Blocks may be taken away from the
 * front only. Returns what the model reads, and the signature for a block that comes next.
 */
function checkThinking(prompt, { binds, mayDrop }) {
  let [prefix, previous, isDropping] = ['', '', false];
  const kept = prompt.filter(({ role, path, block }) => {
    if (block.type !== 'thinking') {
      prefix = digest([prefix, role, block]);
      return true;
    }
    const [maker, signedPrefix, signedPrevious] = String(block.signature).split('.');
    const invalid = `${path}: Invalid \`signature\` in \`thinking\` block`;
    refuseIf(maker !== 'claude', invalid);
    isDropping ||= binds && (signedPrefix !== prefix || (previous !== '' && signedPrevious !== previous));
    refuseIf(isDropping && !mayDrop, `${invalid}. The block is bound to a different conversation.`);
    if (!isDropping) previous = digest(block.signature);
    return !isDropping;
  });
  return { kept, signature: `claude.${prefix}.${previous}` };
}

/** A prefix is written at a mark, and read from a mark or from one of the blocks shortly before it. */
async function useCache(cache, prompt) {
  let [key, input, cached, written] = ['', 0, 0, 0];
  const prefixes = [];
  for (const { role, block, isMarked } of prompt) {
    key = digest([key, role, block]);
    input += await tokensOf(block);
    prefixes.push({ key, input, isMarked });
    if (!isMarked || input < MIN_CACHED_TOKENS) continue;
    cached = Math.max(cached, prefixes.slice(-CACHE_LOOKBACK_BLOCKS).findLast((one) => cache.has(one.key))?.input ?? 0);
    written = input;
  }
  const keys = prefixes.filter((one) => one.isMarked && one.input >= MIN_CACHED_TOKENS).map((one) => one.key);
  return { keys, usage: { input, cached }, written: written - cached };
}

function eventsOf({ text, calls }, { signature, usage, written }, thinks) {
  const blocks = [
    ...(thinks
      ? [
          [
            { type: 'thinking', thinking: '' },
            { type: 'signature_delta', signature },
          ],
        ]
      : []),
    ...(text
      ? [
          [
            { type: 'text', text: '' },
            { type: 'text_delta', text },
          ],
        ]
      : []),
    ...calls.map(({ id, name, input }) => [
      { type: 'tool_use', id: `toolu_${id}`, name, input: {} },
      { type: 'input_json_delta', partial_json: typeof input === 'string' ? input : JSON.stringify(input) },
    ]),
  ];
  const counts = {
    input_tokens: usage.input - usage.cached - written,
    cache_read_input_tokens: usage.cached,
    cache_creation_input_tokens: written,
  };
  return [
    { type: 'message_start', message: { id: 'msg_1', role: 'assistant', usage: counts } },
    ...blocks.flatMap(([start, delta], index) => [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    {
      type: 'message_delta',
      delta: { stop_reason: calls.length ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 7 },
    },
    { type: 'message_stop' },
  ];
}

/**
 * Anthropic's Messages API. `thinks: false` is an older model. `knowsBinding: false` is a proxy that refuses the
 * `block_binding` setting. `check` adds a rule of the test's own, with `refuseIf`.
 */
export function anthropicModel(options = {}, ...replies) {
  const {
    id = 'claude-sonnet-5-5',
    contextWindow = 200_000,
    thinks = true,
    binds = true,
    knowsBinding = true,
  } = options;
  const cache = new Set();
  const described = { type: 'model', id, max_input_tokens: contextWindow };
  const api = {
    provider: 'anthropic',
    id,
    keyVariable: 'ANTHROPIC_API_KEY',
    base: '/v1',
    path: /^\/v1\/messages$/,
    lookUp: (path) => ({ '/v1/models': { data: [described] }, [`/v1/models/${id}`]: described })[path],
    error: (message, status) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
    toolsIn: ({ tools = [] }) => tools,
    resultsIn: ({ messages }) =>
      messages.flatMap((message) => ofType(message, 'tool_result')).map(({ content }) => blocksOf(content)[0]?.text),
    async check(body, { headers, bytes }) {
      refuseIf(bytes > 32e6, 'Request exceeds the maximum size', 413);
      const binding = body.thinking?.block_binding;
      const mayBind = knowsBinding && headers['anthropic-beta']?.includes(BINDING_BETA);
      refuseIf(binding && !mayBind, 'thinking.block_binding: Extra inputs are not permitted');
      checkAnthropicTools(body);
      options.check?.(body);
      checkMessages(body);
      const prompt = promptOf(body);
      refuseIf(
        prompt.filter(({ isMarked }) => isMarked).length > 4,
        'A maximum of 4 blocks with cache_control may be provided.',
      );
      await checkImages(prompt);
      const { kept, signature } = checkThinking(prompt, {
        binds,
        mayDrop: binding?.prefix_mismatch_behavior === 'drop_block',
      });
      const { keys, usage, written } = await useCache(cache, kept);
      refuseIf(usage.input > contextWindow, `prompt is too long: ${usage.input} tokens > ${contextWindow} maximum`);
      for (const key of keys) cache.add(key);
      return { signature, usage, written };
    },
    answer: (reply, checked) => eventsOf(reply, checked, thinks),
  };
  return serveScript(api, replies);
}
