import type { ModelMessage } from 'ai';
import { counted } from '../../base/text.ts';
import { Failure } from '../../client/failures/failure.ts';
import { stopwatch } from '../../client/timing.ts';
import { runCalls } from './calls.ts';
import type { Host } from './host.ts';
import { ownTools } from './own-tools.ts';
import { systemPrompt } from './system-prompt.ts';

const CUT_SHORT: Record<string, string> = {
  length: "The answer was cut short at the model's limit of output.",
  'content-filter': "The provider's filter stopped the answer.",
  error: 'The provider ended the answer with an error.',
};

/** Lets the model take turns until it answers without a call. Cancelling leaves a conversation that can go on. */
export async function converse(host: Host, input: ModelMessage[], signal: AbortSignal): Promise<void> {
  const { model, servers, catalog, consent, conversation, emit, maxTurns } = host;
  conversation.add({ messages: input });

  for (let turn = 0; turn < maxTurns; turn++) {
    emit({ type: 'thinking' });
    await catalog.refresh(servers.running, model.choice.provider, consent, signal);
    const own = ownTools(catalog, conversation);
    const elapsed = stopwatch();
    const { message, calls, finishReason, usage } = await model
      .reply({
        system: systemPrompt(servers),
        messages: conversation.messages,
        tools: [...own, ...catalog.offered],
        signal,
        onText: (text) => emit({ type: 'text', text }),
      })
      .catch((error) => {
        if (error instanceof Failure)
          conversation.note({ type: 'finding', server: '', finding: error.finding, at: Date.now() });
        throw error;
      });
    emit({ type: 'model', model: model.name, calls: calls.length, usage, ms: elapsed() });

    const content = await runCalls(host, calls, own, signal);
    // Together, since providers refuse a conversation in which a call has no result.
    conversation.add({
      usage,
      messages: [...(message ? [message] : []), ...(calls.length ? [{ role: 'tool' as const, content }] : [])],
    });
    signal.throwIfAborted();
    if (calls.length) continue;
    const reason = CUT_SHORT[finishReason];
    if (reason) throw new Failure('model', reason, 'Ask it to go on, or for less.');
    return;
  }
  throw new Failure(
    'model',
    `The model was stopped at the limit of ${counted(maxTurns, 'turn')}.`,
    'Ask it to go on, or raise --max-turns.',
  );
}
