import type { Command } from 'commander';
import { EnglishRefusal } from '../base/refusal.ts';

/** Written at once, so that a write to GitHub is on record even if the host then kills this process. */
function appenderTo(file: string): { write(line: string): void } {
  const { appendFileSync } = process.getBuiltinModule('node:fs');
  const append = (line: string): void => appendFileSync(file, line, { mode: 0o600 });
  try {
    append('');
  } catch (error) {
    throw new EnglishRefusal(`Cannot write the log: ${(error as Error).message}`);
  }
  return {
    write(line) {
      try {
        append(line);
      } catch {
        // A full disk must not turn an issue that was made into a reported failure.
        process.stderr.write(line);
      }
    },
  };
}

export function addIssuesCommand(program: Command): void {
  program
    .command('issues <owner/repo>')
    .description("serve one GitHub repository's issues, with GITHUB_TOKEN and GITHUB_API_URL")
    .option('--log <file>', 'append the log of writes here, in place of stderr')
    .action(async (repository: string, flags: { log?: string }) => {
      const [{ createLog }, { serveOverStdio }, { GitHub }, { issuesServer }] = await Promise.all([
        import('../base/log.ts'),
        import('../guard/stdio/serve.ts'),
        import('../servers/issues/github.ts'),
        import('../servers/issues/server.ts'),
      ]);
      const log = createLog(flags.log ? appenderTo(flags.log) : undefined);
      const { GITHUB_TOKEN, GITHUB_API_URL } = process.env;
      const context = new GitHub({
        repository,
        apiUrl: GITHUB_API_URL || 'https://api.github.com',
        token: GITHUB_TOKEN?.trim() || undefined,
        log,
      });
      serveOverStdio(issuesServer(repository), { caller: { key: 'stdio', scope: 'write', context }, log });
    });
}
