#!/usr/bin/env node
import { Command } from 'commander';
import { Refusal } from '../base/refusal.ts';
import { VERSION } from '../base/version.ts';
import { addAdminCommands } from './admin.ts';
import { printNote } from './output.ts';
import { addServeCommand } from './serve.ts';
import { addTokenCommands } from './token.ts';

// Command files import what they run only when they run, so that `--help` stays quick.
const program = new Command('ringi')
  .description('A tech blog that AI apps write over MCP and only people publish.')
  .version(VERSION);
addServeCommand(program);
addAdminCommands(program);
addTokenCommands(program);

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  printNote(`ringi: ${error instanceof Refusal ? error.message : ((error as Error).stack ?? error)}`);
  process.exitCode = 1;
}
