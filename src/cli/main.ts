#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '../base/package.ts';
import { Refusal } from '../base/refusal.ts';
import { addAdminCommands } from './admin.ts';
import { addDemoCommand } from './demo/command.ts';
import { addFilesCommand } from './files.ts';
import { addAddCommand } from './host/add.ts';
import { addCallCommand } from './host/call.ts';
import { addChatCommand } from './host/chat.ts';
import { addConversationsCommand } from './host/conversations.ts';
import { addDoctorCommand } from './host/doctor.ts';
import { addListCommand } from './host/list.ts';
import { addLoginCommands } from './host/login.ts';
import { addPermissionsCommand } from './host/permissions.ts';
import { addRemoveCommand } from './host/remove.ts';
import { addRunCommand } from './host/run.ts';
import { addToolsCommand } from './host/tools.ts';
import { addTraceCommand } from './host/trace.ts';
import { addIssuesCommand } from './issues.ts';
import { printNote } from './output.ts';
import { addRouteCommand } from './route.ts';
import { addGatewayCommand, addServeCommand } from './serve.ts';
import { addTokenCommands } from './token.ts';
import { addTransferCommands } from './transfer.ts';

// Command files import what they run only when they run, so that `--help` stays quick.
const program = new Command('ringi')
  .description(
    'AI proposes, people approve: a blog that only people publish, a gateway for any MCP server, and a host that asks first.',
  )
  .helpCommand(false)
  // With their arguments, the names leave no room to wrap the descriptions in 80 columns.
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .version(VERSION);
program.commandsGroup('The blog:');
addDemoCommand(program);
addServeCommand(program);
addAdminCommands(program);
addRouteCommand(program);
addTokenCommands(program);
addTransferCommands(program);
program.commandsGroup('The gateway:');
addGatewayCommand(program);

program.commandsGroup('The host:');
addChatCommand(program);
addRunCommand(program);
addConversationsCommand(program);
addToolsCommand(program);
addCallCommand(program);
addDoctorCommand(program);
addTraceCommand(program);
addAddCommand(program);
addListCommand(program);
addRemoveCommand(program);
addLoginCommands(program);
addPermissionsCommand(program);
program.commandsGroup('The small servers, on stdio:');
addFilesCommand(program);
addIssuesCommand(program);

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  // What the system refuses, such as a missing folder or a full disk, is no fault of ours to trace.
  const { message, stack, syscall } = error as NodeJS.ErrnoException;
  printNote(`ringi: ${error instanceof Refusal || syscall ? message : (stack ?? error)}`);
  process.exitCode = 1;
}
