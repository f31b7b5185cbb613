import type { ModelMessage } from 'ai';
import { counted } from '../../base/text.ts';
import { Failure } from '../../client/failures/failure.ts';
import { stopwatch } from '../../client/timing.ts';
import { builtInTools } from './built-in-tools.ts';
import { runCalls } from './calls.ts';
import type { Host } from './host.ts';
import { systemPrompt } from './system-prompt.ts';

const INCOMPLETE_ANSWERS: Record<string, string> = {
  length: "The answer was cut short at the model's limit of output.",
  'content-filter': "The provider's filter stopped the answer.",
  error: 'The provider ended the answer with an error.',
};

/** Lets the model take turns until it answers without a call. A cancelled conversation can still be continued. */
export async function converse(host: Host, input: ModelMessage[], signal: AbortSignal): Promise<void> {
  const { model, servers, catalog, consent, conversation, emit, maxTurns } = host;
  conversation.add({ messages: input });

  for (let turn = 0; turn < maxTurns; turn++) {
    emit({ type: 'thinking' });
    await catalog.refresh(servers.running, model.choice.provider, consent, signal);
    const builtIn = builtInTools(catalog, conversation);
    const elapsed = stopwatch();
    const { message, calls, finishReason, usage } = await model
      .reply({
        system: systemPrompt(servers),
        messages: conversation.messages,
        tools: [...builtIn, ...catalog.offered],
        signal,
        onText: (text) => emit({ type: 'text', text }),
      })
      .catch((error) => {
        if (error instanceof Failure)
          conversation.addStep({ type: 'finding', server: '', finding: error.finding, at: Date.now() });
        throw error;
      });
    emit({ type: 'model', model: model.name, calls: calls.length, usage, ms: elapsed() });

    const content = await runCalls(host, calls, builtIn, signal);
    // Calls and results are saved together, since providers refuse a conversation in which a call has no result.
    conversation.add({
      usage,
      messages: [...(message ? [message] : []), ...(calls.length ? [{ role: 'tool' as const, content }] : [])],
    });
    signal.throwIfAborted();
    if (calls.length) continue;
    const reason = INCOMPLETE_ANSWERS[finishReason];
    if (reason) throw new Failure('model', reason, 'Ask it to continue, or ask for a shorter answer.');
    return;
  }
  throw new Failure(
    'model',
    `The model was stopped at the limit of ${counted(maxTurns, 'turn')}.`,
    'Ask it to continue, or raise --max-turns.',
  );
}
