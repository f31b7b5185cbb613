import { createInterface } from 'node:readline';
import { printable } from '../../../base/invisible.ts';
import { EnglishRefusal, Refusal } from '../../../base/refusal.ts';
import { counted, shorten } from '../../../base/text.ts';
import { Failure } from '../../../client/failures/failure.ts';
import { untilAborted } from '../../../client/timing.ts';
import type { Conversation } from '../../conversation/conversation.ts';
import { addUsage, usageText } from '../../events.ts';
import type { Host } from '../../loop/host.ts';
import { converse } from '../../loop/loop.ts';
import { contextText, planRequest } from '../../loop/plan.ts';
import { findingLines } from '../findings.ts';
import { EndOfInput } from '../keyboard.ts';
import { MarkdownLines } from '../markdown.ts';
import { serversOverview } from '../overviews.ts';
import { paint } from '../style.ts';
import type { Terminal } from '../terminal.ts';
import { NeedsTerminal } from './slash-command.ts';
import { promptOrResourceNames, SLASH_COMMANDS } from './slash-commands.ts';
import { messagesFor } from './user-input.ts';

/** No key is read, not even Ctrl-C, while Tab waits for the servers' lists. */
const COMPLETION_MS = 3000;
const REQUEST_LINES_SHOWN = 5;
const ANSWER_LINES_SHOWN = 30;

interface Message {
  text: string;
  source: 'typed' | 'pasted' | 'piped';
}

/** Returns a function that reads the next message, or returns undefined at the end of the input. */
function messageReader(host: Host, terminal: Terminal): () => Promise<Message | undefined> {
  const { keyboard, screen } = terminal;
  if (!keyboard || !process.stdin.isTTY) {
    const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
    return async () => {
      const { done, value } = await untilAborted(lines.next(), terminal.signal);
      return done ? undefined : { text: value.trim(), source: process.stdin.isTTY ? 'typed' : 'piped' };
    };
  }
  const history: string[] = [];
  async function complete(word: string): Promise<string[]> {
    const sign = word[0];
    if (sign !== '/' && sign !== '@') return [];
    const names = await promptOrResourceNames(host, sign, AbortSignal.timeout(COMPLETION_MS)).catch(() => []);
    return [...Object.keys(SLASH_COMMANDS), '/exit', ...names.map(([name]) => name)];
  }
  return () => {
    screen.note('');
    return screen
      .hold(async (): Promise<Message> => {
        const line = await keyboard.line(paint('bold', '> '), { signal: terminal.signal, history, complete });
        return { text: line.trim(), source: keyboard.hasPasted ? 'pasted' : 'typed' };
      })
      .catch((error) => (error instanceof EndOfInput ? undefined : Promise.reject(error)));
  };
}

async function respond(host: Host, terminal: Terminal, { text, source }: Message, signal: AbortSignal): Promise<void> {
  const { screen } = terminal;
  const [, name, rest = ''] = /^(\/[a-z]+)(?:\s+(.*))?$/s.exec(text) ?? [];
  if (name) {
    const command = SLASH_COMMANDS[name];
    if (!command) throw new EnglishRefusal(`There is no command ${name}. See /help.`, 'not_found');
    for (const line of await command.run(host, rest, terminal, signal)) screen.note(line);
    return;
  }
  const before = host.conversation.usage;
  const input = source === 'piped' ? { text: '', piped: text } : { text, hasPaste: source === 'pasted' };
  await converse(host, await messagesFor(host, input, signal), signal);
  const { use } = await planRequest(host, signal);
  screen.note(paint('dim', `${usageText(addUsage(host.conversation.usage, before, -1))} · ${contextText(use)}`));
}

/** Enough of the last exchange to recall it. */
function lastExchangeLines({ request, answer }: Conversation['lastExchange']): string[] {
  const start = (text: string, count: number): string[] => {
    const lines = shorten(text, 100 * count).split('\n');
    return lines.length > count ? [...lines.slice(0, count), '…'] : lines;
  };
  const markdown = new MarkdownLines(paint);
  const answered = start(answer, ANSWER_LINES_SHOWN).flatMap((line) => markdown.line(line));
  return [
    '',
    ...start(request, REQUEST_LINES_SHOWN).map((line, index) =>
      paint('dim', `${index ? ' ' : '>'} ${printable(line)}`),
    ),
    ...(answer ? [...answered, ...markdown.end()] : [paint('dim', 'It got no answer.')]),
  ];
}

export async function chat(host: Host, terminal: Terminal): Promise<void> {
  const { screen } = terminal;
  if (process.stdin.isTTY) terminal.keyboard?.capture();
  const overview = await serversOverview(host, terminal.signal);
  // The servers that failed have already been reported.
  for (const [index, line] of overview.entries()) if (!host.servers.all[index]?.error) screen.note(line);
  const { messages, id, lastExchange } = host.conversation;
  screen.note(
    paint(
      'dim',
      `${host.model.name}${messages.length ? ` · resumed ${id}, ${counted(messages.length, 'message')}` : ''} · /help lists the commands`,
    ),
  );
  if (messages.length) screen.note(lastExchangeLines(lastExchange).join('\n'));

  const nextMessage = messageReader(host, terminal);
  for (;;) {
    const message = await nextMessage();
    if (!message || message.text === '/exit' || message.text === '/quit') break;
    if (!message.text) continue;
    try {
      if (!(await terminal.turn((signal) => respond(host, terminal, message, signal))))
        screen.note(paint('dim', 'Cancelled.'));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      screen.note(
        error instanceof Failure
          ? findingLines(paint, error.finding)
          : `${paint('red', '✗')} ${printable(error.message)}`,
      );
      // A script can't read the message, and has only the exit code.
      if (!process.stdin.isTTY) process.exitCode = 1;
      if (error instanceof NeedsTerminal) break;
    }
  }
  if (host.conversation.messages.length)
    screen.note(paint('dim', `To continue: ringi chat --conversation ${host.conversation.id}`));
}
