import { appendFileSync, closeSync, openSync, readSync, statSync } from 'node:fs';
import type { ModelMessage } from 'ai';
import { EnglishRefusal } from '../../base/refusal.ts';
import { parseJson } from '../../client/json.ts';
import type { Content } from '../content.ts';
import type { Usage } from '../events.ts';
import { writePrivately } from '../home.ts';
import type { ServerIdentity } from '../policy/identity.ts';
import type { Source } from '../policy/question.ts';
import type { Permissions } from '../policy/saved-permissions.ts';
import type { Step } from '../trace/steps.ts';

export const FORMAT = 2;

const CHUNK_BYTES = 2 ** 20;
const LINE_FEED = 10;

/** A text that is kept whole. It has no server if it is a part of the conversation that compaction took out. */
export interface StoredResult {
  server?: ServerIdentity;
  /** The tool, resource or prompt that it came from. */
  name?: string;
  text: string;
  images?: Content['images'];
}

/** One line of a conversation's file. */
export interface Entry {
  format?: number;
  /** The command that is adding to the conversation. */
  command?: 'chat' | 'run';
  /** The date in the system prompt. */
  date?: string;
  /** The text of `--system`. */
  system?: string;
  messages?: ModelMessage[];
  /** What the model gets from now on, in place of all earlier messages. */
  compacted?: ModelMessage[];
  /** Results are numbered from 1, in the order of these entries. */
  source?: StoredResult;
  /** A later part of a result, which the model has read. */
  excerpt?: Source;
  /** The tools that the model's searches have found, latest first. */
  foundTools?: string[];
  usage?: Usage;
  steps?: Step[];
  /** All that the user has allowed for this conversation, so far. */
  permissions?: Permissions;
  /** A tool that is about to be called, and may change something. */
  sending?: string;
  /** `isOpen` says that the outcome of this tool's last call is unknown. It is false once the user allows another. */
  doubt?: { tool: string; isOpen: boolean };
}

/** A line at a time, since the whole file can be longer than any string. */
function* linesOf(path: string, from: number): Generator<{ bytes: Buffer; position: number }> {
  const file = openSync(path, 'r');
  try {
    let pieces: Buffer[] = [];
    let position = from;
    for (let read = from; ; ) {
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      let chunk = buffer.subarray(0, readSync(file, buffer, 0, CHUNK_BYTES, read));
      if (!chunk.length) break;
      read += chunk.length;
      for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED)) {
        const bytes = Buffer.concat([...pieces, chunk.subarray(0, end)]);
        yield { bytes, position };
        pieces = [];
        position += bytes.length + 1;
        chunk = chunk.subarray(end + 1);
      }
      pieces.push(chunk);
    }
    yield { bytes: Buffer.concat(pieces), position };
  } finally {
    closeSync(file);
  }
}

/** `from` is the position of an entry. Results are most of a large file, so a caller that needs none can skip them. */
export function* readEntries(
  path: string,
  { from = 0, skipsResults = false } = {},
): Generator<{ entry: Entry; position: number }> {
  for (const { bytes, position } of linesOf(path, from)) {
    if (skipsResults && bytes.toString('latin1', 0, 20).startsWith('{"source":')) continue;
    // A line that a crash cut short is not JSON. Each entry starts a new line, so the next is whole.
    const entry = parseJson(bytes.toString()) as Entry | undefined;
    if ((entry?.format ?? 0) > FORMAT)
      throw new EnglishRefusal(`${path} is from a newer Ringi. Upgrade Ringi to open it.`);
    if (entry) yield { entry, position };
  }
}

/** Returns the entry as a later process will read it, so that a resumed conversation is sent exactly as before. */
export function appendEntry(path: string, entry: Entry): { entry: Entry; position: number } {
  const json = JSON.stringify(entry);
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  writePrivately(path, () => appendFileSync(path, `\n${json}`, { mode: 0o600 }));
  return { entry: JSON.parse(json), position: size + 1 };
}
