import type { Command } from 'commander';
import { printNote, printResult } from '../output.ts';
import { type HostFlags, hostCommand, withServers } from './host-command.ts';
import { type HeaderFlags, headerOption, selectServer } from './server-flags.ts';

export function addLoginCommands(program: Command): void {
  hostCommand(program, 'login <url-or-name>', 'sign in to a remote server with OAuth')
    .addOption(headerOption())
    .action(async (target: string, flags: HostFlags & HeaderFlags) => {
      const selected = await selectServer(target, flags);
      let hasOpenedPage = false;
      // The command is the user's consent, so this needs no terminal.
      const openSignInPage = async (url: URL): Promise<boolean> => {
        printNote(`\nSign in at ${url.href}`);
        await (await import('../../host/terminal/browser.ts')).openInBrowser(url);
        hasOpenedPage = true;
        return true;
      };
      return withServers(flags, { ...selected, openSignInPage }, async ({ running: [connection] }, { signal }) => {
        process.exitCode = 1;
        if (!connection) return;
        // Some servers ask only once they are used.
        await connection.list('tools', signal);
        const { name } = connection.config;
        printResult(hasOpenedPage ? `Signed in to ${name}.` : `${name} answers without a new sign-in.`);
        process.exitCode = 0;
      });
    });

  hostCommand(program, 'logout <url-or-name>', "forget a server's OAuth tokens").action(
    async (target: string, flags: HostFlags) => {
      const [{ loadServer }, { serverAt }, { forgetSignIn }] = await Promise.all([
        import('../../host/config/load.ts'),
        import('../../host/connections/bare-url.ts'),
        import('../../host/connections/oauth-store.ts'),
      ]);
      const { url } = await selectServer(target, {});
      const server = url ? (await serverAt(url, undefined)).config : await loadServer(target, { file: flags.config });
      const wasSignedIn = await forgetSignIn(server.target);
      printResult(wasSignedIn ? `Signed out of ${server.name}.` : `There was no sign-in to ${server.name}.`);
    },
  );
}
