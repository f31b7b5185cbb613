import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ModelMessage } from 'ai';
import { EnglishRefusal } from '../../base/refusal.ts';
import { randomHex, sha256 } from '../../base/secrets.ts';
import { characterBoundary, formatCount } from '../../base/text.ts';
import { parseJson } from '../../client/json.ts';
import type { Content } from '../content.ts';
import type { Usage } from '../events.ts';
import { inHome, type StateFile, writePrivately } from '../home.ts';
import type { Source } from '../policy/consent.ts';
import { identityOf, noPermissions, type Permissions, type ServerIdentity } from '../policy/saved-permissions.ts';
import type { Step } from '../trace/steps.ts';

const FORMAT = 1;
const PART_CHARACTERS = 30_000;

/** One line of a conversation's file. */
interface Line {
  format?: number;
  messages?: ModelMessage[];
  source?: Source;
  usage?: Usage;
  steps?: Step[];
  /** All that the user has allowed for this conversation, so far. */
  permissions?: Permissions;
  /** A tool that is about to be called, and may change something. */
  sending?: string;
  /** `isOpen` says that the outcome of this tool's last call is unknown. It is false once the user allows another. */
  doubt?: { tool: string; isOpen: boolean };
}

function folderOfConversations(): string {
  return inHome('conversations', sha256(process.cwd()).slice(0, 16));
}

/** This folder's latest conversation, or the one with that id. */
export function findConversation(id?: string): string {
  const folder = folderOfConversations();
  const files = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => (id ? name === `${id}.jsonl` : name.endsWith('.jsonl')))
    .map((name) => ({ path: join(folder, name), changed: statSync(join(folder, name)).mtimeMs }));
  const latest = files.sort((a, b) => b.changed - a.changed)[0];
  if (!latest) throw new EnglishRefusal(`This folder has no conversation${id ? ` ${id}` : ' yet'}.`, 'not_found');
  return latest.path;
}

/** The messages, and which server each piece of them came from. It is appended to its file as it grows. */
export class Conversation {
  readonly messages: ModelMessage[] = [];
  readonly sources: Source[] = [];
  readonly usage: Usage = { input: 0, output: 0 };
  /** Each `SERVER/TOOL` whose last call may or may not have been carried out. */
  readonly unknownOutcomes = new Set<string>();
  readonly steps: Step[] = [];
  readonly path: string;
  readonly permissions: StateFile<Permissions> = {
    read: () => structuredClone(this.#permissions),
    update: (change) => {
      const permissions = this.permissions.read();
      change(permissions);
      this.add({ permissions });
    },
  };
  #permissions = noPermissions();
  /** Tools that were called, and whose results are not among the messages yet. */
  readonly #unanswered = new Set<string>();
  /** Not saved until the first message, so that a chat that was only opened is not the latest conversation. */
  #unsavedSteps: Step[] | undefined = [];

  constructor(path?: string) {
    const started = new Date().toISOString().slice(0, 19).replace(/\D/g, '');
    this.path = path ?? join(folderOfConversations(), `${started}-${randomHex(3)}.jsonl`);
    // A line that a crash cut short is not JSON. Each entry starts a new line, so the next is whole.
    for (const text of path ? readFileSync(path, 'utf8').split('\n') : []) this.#apply((parseJson(text) ?? {}) as Line);
  }

  get id(): string {
    return basename(this.path, '.jsonl');
  }

  addStep(step: Step): void {
    if (this.#unsavedSteps) this.#unsavedSteps.push(step);
    else this.add({ steps: [step] });
  }

  add(line: Line): void {
    const steps = this.#unsavedSteps;
    this.#unsavedSteps = undefined;
    if (steps?.length) this.add({ steps });
    const lines = existsSync(this.path) ? [line] : [{ format: FORMAT }, line];
    const text = lines.map((one) => `\n${JSON.stringify(one)}`).join('');
    writePrivately(this.path, () => appendFileSync(this.path, text, { mode: 0o600 }));
    this.#apply(line);
  }

  setOutcomeUnknown(tool: string, isUnknown: boolean): void {
    this.add({ doubt: { tool, isOpen: isUnknown } });
  }

  /** All that a server returns enters here, so that its source is recorded. Returns the part that goes to the model. */
  receive(server: ServerIdentity, content: Content): Content {
    this.add({ source: { server: identityOf(server), text: content.text } });
    return { ...content, text: this.part(this.sources.length, 0) };
  }

  part(number: number, offset: number): string {
    const text = this.sources[number - 1]?.text;
    if (text === undefined) throw new EnglishRefusal(`There is no result ${number}.`, 'not_found');
    const from = characterBoundary(text, Math.min(offset, text.length));
    const to = characterBoundary(text, Math.min(from + PART_CHARACTERS, text.length));
    if (to - from === text.length) return text || '(empty)';
    const next = to < text.length ? ` For the rest, call read_more with result ${number} and offset ${to}.` : '';
    return `${text.slice(from, to)}\n[Characters ${from} to ${to} of ${formatCount(text.length)}.${next}]`;
  }

  get hasLongResult(): boolean {
    return this.sources.some(({ text }) => text.length > PART_CHARACTERS);
  }

  #apply({ format, messages = [], source, usage, steps = [], permissions, sending, doubt }: Line): void {
    if (format && format > FORMAT)
      throw new EnglishRefusal(`${this.path} is from a newer Ringi. Upgrade Ringi to open it.`);
    this.messages.push(...messages);
    this.steps.push(...steps);
    if (source) this.sources.push(source);
    this.usage.input += usage?.input ?? 0;
    this.usage.output += usage?.output ?? 0;
    if (permissions) this.#permissions = permissions;
    if (sending) this.#unanswered.add(sending);
    if (messages.length) {
      // If these messages are not their results, Ringi was killed during the calls, and the model never saw them.
      if (messages.at(-1)?.role !== 'tool') for (const tool of this.#unanswered) this.unknownOutcomes.add(tool);
      this.#unanswered.clear();
    }
    if (doubt) this.unknownOutcomes[doubt.isOpen ? 'add' : 'delete'](doubt.tool);
  }
}
