import type { Tool } from '@modelcontextprotocol/client';
import type { ProposedCall } from './consent.ts';
import type { Origin } from './held-data.ts';

export interface CallQuestion extends ProposedCall {
  needsPermission: boolean;
  /** How the tool or its server differs from what was allowed. */
  changes: string[];
  /** The other servers whose data the conversation holds, and for which no flow to this one is allowed. */
  flowsFrom: Origin[];
  /** What allowing all of the server's tools would cover: not those with a change that the user has yet to see. */
  toolSet: Tool[];
  /** Whether to offer that the server keeps data on this computer. */
  offersLocal: boolean;
}

/** What the user allows beyond this one call. */
export type Grant = 'conversation' | 'tool' | 'toolSet' | 'flows' | 'local';

export type CallAnswer = { isAllowed: true; grants: Grant[] } | { isAllowed: false; reason: string };

export function explainWhatIsMissing(question: CallQuestion): string {
  const { server, tool, needsPermission, changes, flowsFrom, hasUnknownOutcome } = question;
  const reasons = ['There is no terminal to ask the user.'];
  if (changes.length) reasons.push(`Its permission was revoked, because this changed: ${changes.join('; ')}.`);
  else if (needsPermission) reasons.push(`It needs --allow ${server.name}/${tool.name}.`);
  for (const { name, through } of flowsFrom) {
    const holds = through
      ? `Results from ${through} may hold data that it got from ${name}`
      : `The conversation holds data from ${name}`;
    reasons.push(`${holds}, so it needs --allow-flow ${name}:${server.name}.`);
  }
  if (hasUnknownOutcome)
    reasons.push('An earlier call of it may have been carried out, so it is not sent again unasked.');
  return reasons.join(' ');
}
