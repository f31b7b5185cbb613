import type { Command } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import { printNote, printResult } from '../output.ts';
import { type HostFlags, hostCommand, withServers } from './host-command.ts';

export function addLoginCommands(program: Command): void {
  hostCommand(program, 'login <server>', 'sign in to a remote server with OAuth').action(
    (name: string, flags: HostFlags) => {
      let hasOpenedPage = false;
      // The command is the user's consent, so this needs no terminal.
      const openSignInPage = async (url: URL): Promise<boolean> => {
        printNote(`\nSign in at ${url.href}`);
        await (await import('../../host/terminal/browser.ts')).openInBrowser(url);
        hasOpenedPage = true;
        return true;
      };
      return withServers(flags, { only: name, openSignInPage }, async ({ running: [connection] }, { signal }) => {
        process.exitCode = 1;
        if (!connection) return;
        // Some servers ask only once they are used.
        await connection.list('tools', signal);
        printResult(hasOpenedPage ? `Signed in to ${name}.` : `${name} answers without a new sign-in.`);
        process.exitCode = 0;
      });
    },
  );

  hostCommand(program, 'logout <server>', "forget a server's OAuth tokens").action(
    async (name: string, flags: HostFlags) => {
      const [{ loadServers }, { forgetSignIn }] = await Promise.all([
        import('../../host/config/load.ts'),
        import('../../host/connections/oauth-store.ts'),
      ]);
      const [server] = await loadServers({ file: flags.config, only: name });
      if (!server?.config) throw new EnglishRefusal(server?.findings.map(({ message }) => message).join('\n') ?? '');
      const wasSignedIn = await forgetSignIn(server.config.target);
      printResult(wasSignedIn ? `Signed out of ${name}.` : `There was no sign-in to ${name}.`);
    },
  );
}
