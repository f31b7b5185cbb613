import type { Tool } from '@modelcontextprotocol/client';
import type { ToolResultPart } from 'ai';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';
import type { Connection } from '../../client/connection.ts';
import { Failure, formatFinding } from '../../client/failures/failure.ts';
import { isObject, type JsonObject } from '../../client/json.ts';
import { stopwatch } from '../../client/timing.ts';
import { mayBeRoundedId, requireSendable } from '../arguments/json.ts';
import { callServer, explainErrorResult, isKnownReadOnly, toolsOf } from '../connections/tools.ts';
import { type Content, plain, resultContent } from '../content.ts';
import { type Place, withPlace } from '../conversation/parts.ts';
import { toolResult } from '../models/messages.ts';
import type { Reply } from '../models/model.ts';
import type { Source } from '../policy/question.ts';
import type { BuiltInTool } from './built-in-tools.ts';
import type { Host } from './host.ts';
import { tokensPerResult } from './plan.ts';

type Call = Reply['calls'][number];

interface Outcome extends Content {
  isError: boolean;
  /** Where it is stored, if a server returned it. */
  place?: Place;
}

/** Sends a call that was allowed, and returns as much of its result as that many tokens hold. */
type Send = (maxTokens: number) => Promise<Outcome>;

const CANCELLED = 'The user cancelled the turn.';

const failed = (text: string): Outcome => ({ ...plain(text), isError: true });

/** Asks about each call in order, then runs those that were allowed in parallel. Every call gets a result. */
export async function runCalls(
  host: Host,
  calls: Call[],
  builtIn: BuiltInTool[],
  signal: AbortSignal,
): Promise<ToolResultPart[]> {
  // A copy, since the model wrote all of these arguments before it saw any of this turn's results.
  const sources = [...host.conversation.sources];
  const maxTokens = await tokensPerResult(host, calls.length, signal);
  const prepared: (Outcome | Send)[] = [];
  for (const [index, call] of calls.entries()) {
    try {
      signal.throwIfAborted();
      const answer = builtIn.find(({ name }) => name === call.name)?.run(call.input, maxTokens);
      // Events go by its place in the turn, since some providers give several calls one id.
      const numbered = { ...call, id: String(index) };
      prepared.push(answer ? { ...answer, isError: false } : await prepareCall(host, numbered, sources, signal));
    } catch (error) {
      if (!signal.aborted && !(error instanceof Refusal)) throw error;
      prepared.push(failed(signal.aborted ? `${CANCELLED} This call was not sent.` : (error as Refusal).message));
    }
  }
  const outcomes = await Promise.all(prepared.map((step) => (typeof step === 'function' ? step(maxTokens) : step)));
  return outcomes.map((outcome, index) =>
    withPlace(toolResult(calls[index] as Call, outcome, outcome.isError), outcome.place),
  );
}

/** Gets consent for the call, and returns a function that sends it. */
async function prepareCall(host: Host, call: Call, sources: Source[], signal: AbortSignal): Promise<Send> {
  const { catalog, consent, conversation, emit } = host;
  const known = catalog.get(call.name);
  // Listed again if the server has said that it changed, so that consent is for the tool as it is now.
  const tool = known && (await toolsOf(known.connection, signal)).find(({ name }) => name === known.tool.name);
  if (!tool) throw new EnglishRefusal(`There is no tool named ${call.name}.`);
  const { input } = call;
  if (!isObject(input)) throw new EnglishRefusal('The arguments are not a JSON object. Send them again.');
  requireSendable(input, mayBeRoundedId);

  const server = known.connection.config;
  const key = `${server.name}/${tool.name}`;
  const hasUnknownOutcome = conversation.unknownOutcomes.has(key);
  const elapsed = stopwatch();
  const decision = await consent.decide(
    { server, tool, input, sources, hasUnknownOutcome, conversationPermissions: conversation.permissions },
    signal,
  );
  emit({ type: 'approval', server: server.name, tool: tool.name, ...decision, ms: elapsed() });
  if (!decision.isAllowed)
    throw new EnglishRefusal(`The call was denied, and did not run. ${decision.reason}`, 'forbidden');
  return async (maxTokens) => {
    if (signal.aborted) return failed(`${CANCELLED} This call was not sent.`);
    if (hasUnknownOutcome) conversation.setOutcomeUnknown(key, false);
    const { isError, place } = await send(host, call.id, known.connection, tool, input, signal);
    return { isError, ...conversation.part(place, maxTokens) };
  };
}

async function send(
  host: Host,
  id: string,
  connection: Connection,
  tool: Tool,
  input: JsonObject,
  signal: AbortSignal,
): Promise<{ isError: boolean; place: Place }> {
  const { conversation, emit } = host;
  const names = { id, server: connection.config.name, tool: tool.name };
  const key = `${names.server}/${tool.name}`;
  const mayWrite = !isKnownReadOnly(connection, tool);
  if (mayWrite) conversation.add({ sending: key });
  const elapsed = stopwatch();
  emit({ type: 'call', ...names, input });

  let outcome: Outcome;
  let explained: string | undefined;
  try {
    const result = await callServer(connection, tool, input, signal, ({ progress, total, message }) =>
      emit({ type: 'progress', id, progress, total, message }),
    );
    outcome = { ...resultContent(result), isError: result.isError === true };
    if (result.isError) explained = formatFinding(explainErrorResult(connection.config, result));
  } catch (error) {
    if (!signal.aborted && !(error instanceof Failure)) throw error;
    outcome = failed(error instanceof Failure ? error.message : CANCELLED);
    if ((!(error instanceof Failure) || error.isOutcomeUnknown) && mayWrite) {
      outcome.text += '\nThe call may have been carried out. Check that, or ask the user, before you repeat it.';
      conversation.setOutcomeUnknown(key, true);
    }
  }
  const { isError, text } = outcome;
  const place = conversation.receive(connection.config, tool.name, outcome);
  emit({ type: 'result', ...names, isError, text: explained ?? text, number: place.result, ms: elapsed() });
  return { isError, place };
}
