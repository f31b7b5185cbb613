import type { Command } from 'commander';
import { counted } from '../../base/text.ts';
import type { SignInOutcome } from '../../host/config/remove.ts';
import type { Scope } from '../../host/config/written-servers.ts';
import { printNote, printResult } from '../output.ts';
import { type HostFlags, hostCommand } from './host-command.ts';
import { scopeOption } from './server-flags.ts';

function explainKeptSignIn(signIn: SignInOutcome): void {
  if (signIn.state === 'still used')
    printNote(`Its sign-in is kept for ${signIn.by.name}, at ${signIn.by.file.locate(signIn.by.keys)}.`);
  if (signIn.state === 'unknown URL')
    printNote('Its URL could not be filled in. If you had signed in to it, run ringi logout URL.');
}

export function addRemoveCommand(program: Command): void {
  hostCommand(program, 'remove <server>', 'remove a server, with its permissions and tokens')
    .addOption(scopeOption('where to remove it, if more than one scope has the name'))
    .action(async (name: string, flags: HostFlags & { scope?: Scope }) => {
      const { removeEntry } = await import('../../host/config/remove.ts');
      const { server, permissions, signIn, successor } = await removeEntry(name, {
        scope: flags.scope,
        file: flags.config,
      });
      const along = [
        permissions > 0 && counted(permissions, 'permission'),
        signIn.state === 'forgotten' && 'its sign-in',
      ];
      const extras = along.filter(Boolean).join(' and ');
      printResult(`Removed ${server.name} from ${server.file.path}${extras && `, with ${extras}`}.`);
      explainKeptSignIn(signIn);
      if (successor)
        printNote(
          `Another server named ${successor.name} is left, in ${successor.scope ? `the ${successor.scope} scope` : 'that file'}.`,
        );
    });
}
