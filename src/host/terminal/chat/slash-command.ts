import { EnglishRefusal } from '../../../base/refusal.ts';
import type { Host } from '../../loop/host.ts';
import type { Terminal } from '../terminal.ts';

export interface SlashCommand {
  help: string;
  /** Returns the lines to show. `rest` is what follows the command's name. */
  run(host: Host, rest: string, terminal: Terminal, signal: AbortSignal): string[] | Promise<string[]>;
}

/** Ends the chat, since the lines that follow count on the command. They may be meant for another model. */
export class NeedsTerminal extends EnglishRefusal {}

/** For a command that widens where data may go. Piped text may be someone else's. */
export function requireTerminal(alternative: string): void {
  if (!process.stdin.isTTY) throw new NeedsTerminal(`This needs a terminal. In a script, use ${alternative}.`);
}
