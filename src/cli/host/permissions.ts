import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ServerConfig } from '../../client/config/server.ts';
import type { NumberedPermission } from '../../host/policy/permission-list.ts';
import { printJson, printNote, printResult } from '../output.ts';
import { type HostFlags, withTerminal } from './host-command.ts';

interface Flags extends HostFlags {
  json?: boolean;
}

/** With `--config`, only those about that file. They keep their numbers. */
async function permissionsFor({ config }: Flags): Promise<NumberedPermission[]> {
  const { listPermissions } = await import('../../host/policy/permission-list.ts');
  const file = config && resolve(config);
  return listPermissions().filter(
    ({ name, servers }) => !file || name === file || servers.some(({ source = file }) => source === file),
  );
}

async function list(flags: Flags): Promise<void> {
  const permissions = await permissionsFor(flags);
  if (flags.json) return printJson({ permissions });
  const { heldDataLines, permissionLine } = await import('../../host/terminal/permission-lines.ts');
  for (const permission of permissions) printResult(permissionLine(permission));
  for (const line of heldDataLines()) printNote(line);
  printNote(permissions.length ? 'ringi permissions revoke NUMBER removes one.' : 'No permission is saved.');
}

async function revoke(words: string[], flags: Flags): Promise<void> {
  const { revokePermissions, selectPermissions } = await import('../../host/policy/permission-list.ts');
  const { revokedLine } = await import('../../host/terminal/permission-lines.ts');
  const revoked = selectPermissions(await permissionsFor(flags), words);
  revokePermissions(revoked);
  if (flags.json) return printJson({ revoked });
  const remaining = await permissionsFor(flags);
  for (const permission of revoked) printResult(revokedLine(permission, remaining));
}

function markLocal(names: string[], flags: Flags): Promise<void> {
  return withTerminal(async ({ user }) => {
    const { loadServer } = await import('../../host/config/load.ts');
    const { saveAsLocal } = await import('../../host/policy/local-servers.ts');
    const { savedAsLocalLine } = await import('../../host/terminal/permission-lines.ts');
    const configs: ServerConfig[] = [];
    for (const name of new Set(names)) configs.push(await loadServer(name, { file: flags.config, user }));
    saveAsLocal(configs);
    if (flags.json) return printJson({ local: configs.map(({ name }) => name) });
    for (const config of configs) printResult(savedAsLocalLine(config));
  });
}

export function addPermissionsCommand(program: Command): void {
  const permissions = program
    .command('permissions')
    .description('list what you have allowed, revoke it, or say that a server is local')
    .option('--config <file>', "only that file's servers")
    .option('--json', 'print the result as JSON')
    .configureHelp({ showGlobalOptions: true })
    .action(list);
  permissions
    .command('revoke <permission...>')
    .description('revoke by numbers from the list, or by a kind and a name: flow logs:mail')
    .action((words: string[]) => revoke(words, permissions.opts()));
  permissions
    .command('local <server...>')
    .description("say that a server keeps data on this computer, so that any server's data may go to it")
    .action((names: string[]) => markLocal(names, permissions.opts()));
}
