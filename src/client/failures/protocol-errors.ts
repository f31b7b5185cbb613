import {
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  UrlElicitationRequiredError,
} from '@modelcontextprotocol/client';
import { oneLine, shorten } from '../../base/text.ts';
import { isObject, parseJson } from '../json.ts';
import { unreadableMethodOf } from '../messages/reader.ts';
import { ResponseTimeout } from '../session/watchdog.ts';
import { isBrokenStream } from '../transports/http-transport.ts';
import type { ProcessTransport } from '../transports/process-transport.ts';
import { type Explanation, outputOf, type Phase } from './explanation.ts';
import { RAISE_TIMEOUT } from './fixes.ts';

const REVISIONS_OFFERED = '2026-07-28, and 2024-11-05 to 2025-11-25';
const REPORT_IT = 'Upgrade the server, or report this to its author.';

/** The server wants the call again, with answers to these requests, and this connection gives none. */
export class InputRequired extends Error {
  readonly methods: string[];

  constructor(methods: string[]) {
    super('The server needs input');
    this.methods = methods;
  }
}

const INPUT_KINDS = {
  elicitation: "a person's input (elicitation)",
  sampling: "a model's answer (sampling)",
  roots: "the client's folders (roots)",
};

/** The capabilities that a server needs and this connection lacks. Some servers check first, and others just ask. */
function missingCapabilitiesOf(error: unknown): string[] {
  if (error instanceof MissingRequiredClientCapabilityError) return Object.keys(error.requiredCapabilities);
  if (error instanceof UrlElicitationRequiredError) return ['elicitation'];
  return error instanceof InputRequired ? error.methods.map((method) => method.replace(/\/.*/, '')) : [];
}

function explainDeclinedInput(error: unknown): Explanation | undefined {
  const missing = missingCapabilitiesOf(error);
  const asked = Object.entries(INPUT_KINDS).flatMap(([name, words]) => (missing.includes(name) ? words : []));
  if (!asked.length && error instanceof InputRequired) {
    const message = 'The server asked to be called again in order to go on. Ringi does not do that here.';
    return { layer: 'tool', message, fix: 'Use the server from an app that does.' };
  }
  if (!asked.length) return undefined;
  return {
    layer: 'tool',
    message: `The server asked for ${asked.join(' and ')}. Ringi declines that here, so the call did not finish.`,
    fix: 'Use the server from an app that offers it.',
    isOutcomeKnown: true,
  };
}

/** Zod's message is its list of issues as JSON. The SDK quotes it, and so do servers that refuse arguments. */
function withoutIssueList(message: string): string {
  const start = message.search(/\[\n +\{\n/);
  const issues = start < 0 ? undefined : parseJson(message.slice(start));
  if (!Array.isArray(issues) || !issues.every((issue) => Array.isArray(issue?.path))) return message;
  const phrases = issues.map((issue) => [issue.path.join('.'), issue.message].filter(Boolean).join(': '));
  return message.slice(0, start) + phrases.join('; ');
}

/** For a timeout, or an error in MCP itself, on any transport. */
export function explainProtocolError(error: unknown, phase: Phase, child: ProcessTransport | undefined): Explanation {
  const layer = phase === 'connect' ? 'protocol' : phase;
  if (error instanceof ResponseTimeout) {
    const message = `The server did not answer within ${error.ms / 1000} s.${outputOf(child)}`;
    if (phase === 'tool') return { layer: 'tool', message, fix: RAISE_TIMEOUT };
    const check = child
      ? 'Check that it runs in stdio mode and is not waiting for input.'
      : 'Check that it is running.';
    return { layer: phase, message, fix: `${check} If it is only slow, raise "startupTimeout" in its entry.` };
  }

  if (isBrokenStream(error) || (error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed)) {
    return {
      layer: 'connect',
      message: 'The connection closed before the server answered.',
      fix: "Read the server's log.",
    };
  }

  const unreadableMethod = unreadableMethodOf(error);
  if (unreadableMethod) {
    // A call lists the tools first if the server has restarted.
    const isOutcomeKnown = unreadableMethod.endsWith('/list');
    const ran = phase === 'tool' && unreadableMethod === 'tools/call' ? ' The call may have run.' : '';
    return { layer: 'protocol', message: `${(error as Error).message}${ran}`, fix: REPORT_IT, isOutcomeKnown };
  }

  const declined = phase === 'tool' && explainDeclinedInput(error);
  if (declined) return declined;

  const message = shorten(withoutIssueList(error instanceof Error ? error.message : String(error)), 1000);
  const serverRevisions =
    error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion
      ? isObject(error.data) && error.data.supported
      : /protocol version is not supported: (.*)/.exec(message)?.[1];
  if (serverRevisions)
    return {
      layer: 'protocol',
      message: `No revision in common. The server offers ${serverRevisions}; Ringi offers ${REVISIONS_OFFERED}.`,
      fix: 'Upgrade the older of the two.',
      isOutcomeKnown: true,
    };
  if (error instanceof ProtocolError) {
    const fix =
      phase === 'tool' && error.code === ProtocolErrorCode.InvalidParams
        ? 'Check the name and the arguments.'
        : "Read the server's log.";
    return {
      layer,
      message: `The server answered with JSON-RPC error ${error.code}: ${message}`,
      fix,
      isOutcomeKnown: true,
    };
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent) {
    return {
      layer: 'protocol',
      message: `The answer is not MCP. ${message}`,
      fix: 'Check the path: this looks like a web page or another API.',
    };
  }
  return {
    layer: 'protocol',
    message: `The server's answer breaks the protocol: ${shorten(oneLine(message).replace(/ +/g, ' '), 400)}${outputOf(child)}`,
    fix: REPORT_IT,
  };
}
