import type { Host } from '../../loop/host.ts';
import type { Terminal } from '../terminal.ts';

export interface SlashCommand {
  help: string;
  /** Returns the lines to show. `rest` is what follows the command's name. */
  run(host: Host, rest: string, terminal: Terminal, signal: AbortSignal): string[] | Promise<string[]>;
}
