import type { Message } from '../../base/message.ts';
import type { Range } from '../markdown/ranges.ts';

/** One place in a text that a check objects to. */
export interface Hit extends Range {
  message: Message;
  suggestion?: string;
  /** Another spelling that the article has, whether or not it is the better one. */
  otherSpelling?: string;
}
