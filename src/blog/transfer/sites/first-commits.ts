import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Instant } from '../../../base/time.ts';

const TIMEOUT = 120_000;
const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
/** A repository's config can name a program for each of these. */
const WITHOUT_PROGRAMS = ['--no-show-signature', '--no-ext-diff', '--no-textconv'];
/** Its config can change each of these too. */
const PLAIN_OUTPUT = ['--root', '--no-relative', '--no-color', '--no-notes', '--encoding=UTF-8', '-z'];
/** In the whole repository, since a file may have come from outside the imported folder. */
const POSTS = ['md', 'markdown', 'mdx', 'mdoc', 'mdown', 'mkd*', 'htm*'].map((type) => `:(top,icase)*.${type}`);

export interface FirstCommit {
  date: Instant;
  /** The clone is shallow, so the file may be older. */
  mayBeOlder: boolean;
}

async function git(root: string, ...args: string[]): Promise<string> {
  const { PATH, HOME } = process.env;
  // With no protocol allowed, a partial clone cannot start a transport for the objects that it lacks.
  const env = { PATH, HOME, GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1' };
  const options = { env, timeout: TIMEOUT, maxBuffer: MAX_OUTPUT_BYTES };
  const command = ['-C', root, '--no-pager', '-c', 'core.fsmonitor=false', ...args];
  return (await promisify(execFile)('git', command, options)).stdout;
}

/** The log is oldest first: `@TIME PARENTS`, then for each file `A`, or `R…` and the old path, and then its path. */
function firstCommitsIn(log: string, isShallow: boolean): Map<string, FirstCommit> {
  const commits = new Map<string, FirstCommit>();
  const fields = log.split('\0').values();
  const nextPath = (): string => (fields.next().value ?? '').normalize();
  let commit: FirstCommit | undefined;
  for (const field of fields) {
    const [, seconds, parents] = /^@(\d{1,11}) (.*)/.exec(field.trimStart()) ?? [];
    if (seconds) commit = { date: new Date(Number(seconds) * 1000).toISOString(), mayBeOlder: isShallow && !parents };
    if (!commit || !/^\n?[AR]/.test(field)) continue;
    const origin = nextPath();
    const path = field.includes('R') ? nextPath() : origin;
    const first = commits.get(origin) ?? commit;
    commits.delete(origin);
    commits.set(path, first);
  }
  return commits;
}

/** Finds the commit that added a file, following renames. It finds none without git, or outside a repository. */
export async function readFirstCommits(root: string): Promise<(path: string) => FirstCommit | undefined> {
  try {
    const [isShallow, prefix] = (await git(root, 'rev-parse', '--is-shallow-repository', '--show-prefix')).split('\n');
    const changes = ['--reverse', '--topo-order', '--name-status', '--find-renames', '--diff-filter=AR'];
    const log = await git(
      root,
      'log',
      ...WITHOUT_PROGRAMS,
      ...PLAIN_OUTPUT,
      ...changes,
      '--format=@%at %P',
      '--',
      ...POSTS,
    );
    const commits = firstCommitsIn(log, isShallow === 'true');
    return (path) => commits.get(`${prefix}${path}`.normalize());
  } catch {
    return () => undefined;
  }
}
