import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EnglishRefusal } from '../../base/refusal.ts';
import { randomHex, sha256 } from '../../base/secrets.ts';
import { oneLine, shorten } from '../../base/text.ts';
import { inHome } from '../home.ts';
import { textOf } from '../models/message-text.ts';
import { type Entry, readEntries } from './file.ts';

const TITLE_LENGTH = 80;

export interface SavedConversation {
  id: string;
  path: string;
  changed: Date;
}

export interface Description {
  /** The start of the user's first message. */
  title: string;
  /** It is a chat once someone has chatted in it. Format 1 doesn't say. */
  command: Entry['command'];
}

function folderOfConversations(): string {
  return inHome('conversations', sha256(process.cwd()).slice(0, 16));
}

export function newConversationPath(): string {
  const started = new Date().toISOString().slice(0, 19).replace(/\D/g, '');
  return join(folderOfConversations(), `${started}-${randomHex(3)}.jsonl`);
}

/** This folder's conversations, latest first. */
export function savedConversations(): SavedConversation[] {
  const folder = folderOfConversations();
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, name))
    .map((path) => ({ id: basename(path, '.jsonl'), path, changed: statSync(path).mtime }))
    .sort((a, b) => b.changed.getTime() - a.changed.getTime());
}

export function describeConversation(path: string): Description {
  const description: Description = { title: '', command: undefined };
  for (const { entry } of readEntries(path, { skipsResults: true })) {
    if (entry.command && description.command !== 'chat') description.command = entry.command;
    const request = entry.messages?.find(({ role }) => role === 'user');
    if (request) description.title ||= oneLine(shorten(textOf(request).trim(), TITLE_LENGTH));
  }
  return description;
}

/** The conversation with that id, or else this folder's latest. `onlyChats` passes over those of `ringi run`. */
export function findConversation(id: string | undefined, { onlyChats = false } = {}): string {
  const saved = savedConversations();
  const found = saved.find((one) =>
    id ? one.id === id : !onlyChats || describeConversation(one.path).command !== 'run',
  );
  if (found) return found.path;
  const missing = id ? `conversation ${id}` : `${saved.length ? 'chat' : 'conversation'} yet`;
  const hint = saved.length ? ' ringi conversations lists what it has, for --conversation ID.' : '';
  throw new EnglishRefusal(`This folder has no ${missing}.${hint}`, 'not_found');
}
