import type { Command } from 'commander';
import { printResult } from '../output.ts';
import { hostCommand } from './host-command.ts';

export function addPermissionsCommand(program: Command): void {
  hostCommand(program, 'permissions', 'list what you have allowed').action(async () => {
    const { listPermissions } = await import('../../host/policy/saved-permissions.ts');
    for (const label of listPermissions()) printResult(label);
  });
}
