import { basename } from 'node:path';
import type { ModelMessage } from 'ai';
import type { Unlock } from '../../base/file-lock.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { characterBoundary } from '../../base/text.ts';
import type { Content, Image } from '../content.ts';
import { addUsage, type Usage } from '../events.ts';
import { type StateFile, tryToHold } from '../home.ts';
import { textOf } from '../models/message-text.ts';
import { identityOf, type ServerIdentity } from '../policy/identity.ts';
import type { Source } from '../policy/question.ts';
import { noPermissions, type Permissions } from '../policy/saved-permissions.ts';
import type { Step } from '../trace/steps.ts';
import { appendEntry, type Entry, FORMAT, readEntries, type StoredResult } from './file.ts';
import { newConversationPath } from './listing.ts';
import { cutPart, PART_CHARACTERS, type Part, type Place } from './parts.ts';

export interface ListedResult {
  number: number;
  /** Absent for what compaction took out of the conversation. */
  from: Source | undefined;
  name: string | undefined;
  length: number;
  position: number;
}

/** The state that a conversation's file adds up to. Whole results stay in the file, and are read when they are needed. */
export class Conversation {
  readonly path: string;
  /** What the model gets. */
  messages: ModelMessage[] = [];
  /** What the model has seen of each server's data. Compaction never takes from it, since a summary can hold that data. */
  readonly sources: Source[] = [];
  readonly results: ListedResult[] = [];
  usage: Usage = { input: 0, output: 0 };
  /** Each `SERVER/TOOL` whose last call may or may not have been carried out. */
  readonly unknownOutcomes = new Set<string>();
  /** The user's last message, and the last that the model said after it. */
  lastExchange = { request: '', answer: '' };
  foundTools: string[] = [];
  date: string | undefined;
  system: string | undefined;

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
  #unsaved: Entry[] | undefined = [{ format: FORMAT }];
  /** The model often reads one result in many parts. */
  #lastRead: { number: number; result: StoredResult } | undefined;
  /** The number of each text that `keep` has stored, by its hash. */
  readonly #keptTexts = new Map<string, number>();
  #unlock: Unlock | undefined;

  /** Opens a conversation to add to it, or starts one. Without a new `system`, the earlier one holds. */
  static open(path: string | undefined, command: Entry['command'], system: string | undefined): Conversation {
    const conversation = new Conversation(path ?? newConversationPath());
    // With two writers, each would number the results differently, and miss the other's sources.
    conversation.#unlock = tryToHold(conversation.path);
    if (!conversation.#unlock)
      throw new EnglishRefusal(
        `The conversation ${conversation.id} is open in another Ringi. End that first.`,
        'conflict',
      );
    if (path) conversation.#load();
    conversation.date ??= new Date().toDateString();
    conversation.system = system ?? conversation.system;
    conversation.#addLater({ command, date: conversation.date, system: conversation.system });
    return conversation;
  }

  /** Only to look at it, which works while it is open elsewhere. */
  static read(path: string): Pick<Conversation, 'results' | 'result'> {
    const conversation = new Conversation(path);
    conversation.#load();
    return conversation;
  }

  private constructor(path: string) {
    this.path = path;
  }

  get id(): string {
    return basename(this.path, '.jsonl');
  }

  close(): void {
    this.#unlock?.();
    this.#unlock = undefined;
  }

  addStep(step: Step): void {
    this.#addLater({ steps: [step] });
  }

  add(added: Entry): void {
    for (const one of [...(this.#unsaved ?? []), added]) {
      const { entry, position } = appendEntry(this.path, one);
      this.#apply(entry, position);
    }
    this.#unsaved = undefined;
  }

  setOutcomeUnknown(tool: string, isUnknown: boolean): void {
    this.add({ doubt: { tool, isOpen: isUnknown } });
  }

  /** All that a server returns enters here, so that its source is recorded. */
  receive(server: ServerIdentity, name: string, content: Content): Place {
    return this.#store({ server: identityOf(server), name, text: content.text, images: content.images });
  }

  /** Stores a text where `read_more` finds it. One that is kept again, as a request is at each summary, keeps its number. */
  keep(text: string, images: Image[] = []): Place {
    const result = images.length ? undefined : this.#keptTexts.get(sha256(text));
    return result ? { result, offset: 0 } : this.#store({ text, images });
  }

  #store(source: StoredResult): Place {
    this.add({ source });
    this.#lastRead = { number: this.results.length, result: source };
    return { result: this.results.length, offset: 0 };
  }

  result(number: number): StoredResult {
    if (this.#lastRead?.number === number) return this.#lastRead.result;
    const listed = this.results[number - 1];
    const [read] = listed ? readEntries(this.path, { from: listed.position }) : [];
    const result = read?.entry.source;
    if (!result) throw new EnglishRefusal(`There is no result ${number}.`, 'not_found');
    this.#lastRead = { number, result };
    return result;
  }

  /** Images come with a result's first part. */
  part(place: Place, maxTokens: number): Part {
    const { server, text: whole, images = [] } = this.result(place.result);
    const { excerpt, text } = cutPart(whole, place, maxTokens);
    if (server && place.offset + excerpt.length > PART_CHARACTERS) this.add({ excerpt: { server, text: excerpt } });
    return { text, images: place.offset ? [] : images, place };
  }

  #load(): void {
    for (const { entry, position } of readEntries(this.path)) this.#apply(entry, position);
  }

  #addLater(entry: Entry): void {
    if (this.#unsaved) this.#unsaved.push(entry);
    else this.add(entry);
  }

  #apply(entry: Entry, position: number): void {
    const { messages, source, excerpt, usage, sending, doubt } = entry;
    this.date = entry.date ?? this.date;
    this.system = entry.system ?? this.system;
    this.messages = entry.compacted ?? this.messages;
    this.foundTools = entry.foundTools ?? this.foundTools;
    this.#permissions = entry.permissions ?? this.#permissions;
    if (usage) this.usage = addUsage(this.usage, usage);
    if (source) this.#applyResult(source, position);
    if (excerpt) this.sources.push(excerpt);
    if (sending) this.#unanswered.add(sending);
    if (messages?.length) this.#applyMessages(messages);
    if (doubt?.isOpen) this.unknownOutcomes.add(doubt.tool);
    else if (doubt) this.unknownOutcomes.delete(doubt.tool);
  }

  #applyResult({ server, name, text }: StoredResult, position: number): void {
    // A copy, since a slice keeps the whole of its string in memory.
    const from = server && { server, text: structuredClone(text.slice(0, characterBoundary(text, PART_CHARACTERS))) };
    if (from) this.sources.push(from);
    else this.#keptTexts.set(sha256(text), this.results.length + 1);
    this.results.push({ number: this.results.length + 1, from, name, length: text.length, position });
  }

  #applyMessages(messages: ModelMessage[]): void {
    for (const message of messages) {
      this.messages.push(message);
      if (message.role === 'user') this.lastExchange = { request: textOf(message), answer: '' };
      else this.lastExchange.answer = textOf(message) || this.lastExchange.answer;
    }
    // If these messages are not their results, Ringi was killed during the calls, and the model never saw them.
    if (messages.at(-1)?.role !== 'tool') for (const tool of this.#unanswered) this.unknownOutcomes.add(tool);
    this.#unanswered.clear();
  }
}
