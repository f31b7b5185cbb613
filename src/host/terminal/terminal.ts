import { constants } from 'node:os';
import type { User } from '../user.ts';
import { Keyboard } from './keyboard.ts';
import { terminalUser } from './questions/terminal-user.ts';
import { Reporter } from './reporter.ts';
import { Screen } from './screen.ts';

export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super('Cancelled');
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** The process's terminal, or the lack of one, and what Ctrl-C means at each moment. */
export class Terminal {
  readonly screen = new Screen();
  readonly reporter = new Reporter(this.screen);
  readonly keyboard = Keyboard.open(() => this.#interrupt('SIGINT'));
  readonly user: User | undefined =
    this.keyboard && terminalUser(this.keyboard, this.screen, () => this.#questions.signal);

  readonly #command = new AbortController();
  #turn: AbortController | undefined;
  /** Cancels the questions that are open now, which can outlast the turn in which they began. */
  #questions = new AbortController();

  constructor() {
    // Servers are in their own process groups, so a signal that we didn't handle would leave them running.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const)
      process.on(signal, () => this.#interrupt(signal));
  }

  get signal(): AbortSignal {
    return (this.#turn ?? this.#command).signal;
  }

  /** Runs work that Ctrl-C cancels without ending the command. Returns whether it finished. */
  async turn(work: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    const turn = new AbortController();
    this.#turn = turn;
    try {
      await work(turn.signal);
      return true;
    } catch (error) {
      this.#command.signal.throwIfAborted();
      if (!turn.signal.aborted) throw error;
      return false;
    } finally {
      this.#turn = undefined;
      this.reporter.finishText();
    }
  }

  close(): void {
    this.reporter.finishText();
    this.keyboard?.close();
  }

  #interrupt(signal: NodeJS.Signals): void {
    const reason = new Interrupted(signal);
    // On a second interrupt, exit at once. The exit hook still kills the servers.
    if (this.#command.signal.aborted) process.exit(reason.exitCode);
    if (signal !== 'SIGINT' || !this.#turn || this.#turn.signal.aborted) this.#command.abort(reason);
    this.#turn?.abort(reason);
    this.#questions.abort(reason);
    if (!this.#command.signal.aborted) this.#questions = new AbortController();
  }
}
