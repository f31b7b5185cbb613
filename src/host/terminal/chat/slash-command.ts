import type { Host } from '../../loop/host.ts';

export interface SlashCommand {
  help: string;
  /** Returns the lines to show. `rest` is what follows the command's name. */
  run(host: Host, rest: string, columns: number, signal: AbortSignal): string[] | Promise<string[]>;
}
