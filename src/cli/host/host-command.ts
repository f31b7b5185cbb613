import { type Command, Option } from 'commander';
import type { Servers, ServersOptions } from '../../host/connections/servers.ts';
import type { HostEvent } from '../../host/events.ts';
import type { Terminal } from '../../host/terminal/terminal.ts';
import { wholeNumber } from '../options.ts';

export const NO_SERVERS = 'No servers are configured. Add one with ringi add, or name a file with --config.';

export interface HostFlags {
  config?: string;
  timeout?: number;
}

export function hostCommand(program: Command, usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option('--config <file>', "the servers to use, in place of your own and the folder's");
}

export function timeoutOption(): Option {
  return new Option(
    '--timeout <seconds>',
    'how long a call may go without an answer or progress (default: 120)',
  ).argParser(wholeNumber(1, 86_400));
}

/** Restores the terminal however the work ends. */
export async function withTerminal(work: (terminal: Terminal) => Promise<void>): Promise<void> {
  const { Interrupted, Terminal } = await import('../../host/terminal/terminal.ts');
  const terminal = new Terminal();
  try {
    await work(terminal);
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    process.exitCode = error.exitCode;
  } finally {
    terminal.close();
  }
}

/** Starts the servers, and stops them however the work ends. `record` also gets every event. */
export function withServers(
  flags: HostFlags,
  { record, ...options }: Partial<ServersOptions> & { record?(event: HostEvent, servers: Servers): void },
  work: (servers: Servers, terminal: Terminal) => Promise<void>,
): Promise<void> {
  return withTerminal(async (terminal) => {
    const { Servers } = await import('../../host/connections/servers.ts');
    const servers: Servers = new Servers({
      ...options,
      file: flags.config,
      timeoutMs: flags.timeout && flags.timeout * 1000,
      user: terminal.user,
      emit(event) {
        terminal.reporter.show(event);
        record?.(event, servers);
      },
    });
    try {
      terminal.screen.status('Starting the servers');
      await servers.start(terminal.signal);
      terminal.screen.status('');
      await work(servers, terminal);
    } finally {
      terminal.close();
      await servers.close();
    }
  });
}
