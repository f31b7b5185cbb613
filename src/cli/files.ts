import type { Command } from 'commander';
import { repeatable } from './options.ts';

export function addFilesCommand(program: Command): void {
  program
    .command('files <dir>')
    .description("serve one folder's text files, read-only")
    .option('--include <name>', 'also show dotfiles or key files of this name; repeatable, takes *', repeatable)
    .action(async (dir: string, { include = [] }: { include?: string[] }) => {
      const [{ createLog }, { serveOverStdio }, { Folder }, { filesServer }] = await Promise.all([
        import('../base/log.ts'),
        import('../guard/stdio/serve.ts'),
        import('../servers/files/folder.ts'),
        import('../servers/files/server.ts'),
      ]);
      serveOverStdio(filesServer, {
        caller: { key: 'stdio', scope: 'read', context: await Folder.at(dir, include) },
        log: createLog(),
      });
    });
}
