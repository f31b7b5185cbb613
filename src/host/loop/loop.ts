import type { ModelMessage } from 'ai';
import { counted } from '../../base/text.ts';
import { Failure } from '../../client/failures/failure.ts';
import { runCalls } from './calls.ts';
import type { Host } from './host.ts';
import { nextReply } from './request.ts';
import { withDate } from './system-prompt.ts';

const INCOMPLETE_ANSWERS: Record<string, string> = {
  length: "The answer was cut short at the model's limit of output.",
  'content-filter': "The provider's filter stopped the answer.",
  error: 'The provider ended the answer with an error.',
};

/** Lets the model take turns until it answers without a call. A cancelled conversation can still be continued. */
export async function converse(host: Host, input: ModelMessage[], signal: AbortSignal): Promise<void> {
  const { conversation, maxTurns } = host;
  conversation.add(withDate(conversation, input));

  for (let turn = 0; turn < maxTurns; turn++) {
    const { message, calls, builtIn, finishReason, usage } = await nextReply(host, signal).catch((error) => {
      if (error instanceof Failure)
        conversation.addStep({ type: 'finding', server: '', finding: error.finding, at: Date.now() });
      throw error;
    });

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
