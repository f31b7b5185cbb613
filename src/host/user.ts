import type { CreateMessageRequestParams, ElicitRequestFormParams, ElicitResult } from '@modelcontextprotocol/client';
import type { Entry, Input } from '../client/config/entry.ts';
import type { CallApprover } from './policy/consent.ts';

/** Everything that the host can ask of a person. With no terminal there is no `User`, and the answer is no. */
export interface User extends CallApprover {
  approveFolder(file: string, entries: Entry[], hasChanged: boolean): Promise<boolean>;
  /** For a mention in a message that has pasted text. */
  approveAttachment(server: string, uri: string, signal: AbortSignal): Promise<boolean>;
  provideInput(server: string, input: Input): Promise<string>;
  fillForm(server: string, form: ElicitRequestFormParams, signal: AbortSignal): Promise<ElicitResult>;
  /** Shows the URL, and opens it if the user agrees. */
  openPage(server: string, reason: string, url: URL, signal: AbortSignal): Promise<boolean>;
  approveSampling(server: string, request: CreateMessageRequestParams, signal: AbortSignal): Promise<boolean>;
}
