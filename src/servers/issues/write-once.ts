import { GitHubFailure } from './failures.ts';
import type { GitHub } from './github.ts';

/** By then GitHub has long finished or dropped a request, and its lists show the result. */
const SETTLED_MS = 2 * 60_000;
/** For a clock that is ahead of GitHub's. */
const CLOCK_MARGIN_MS = 5 * 60_000;

interface Write<Created> {
  tool: string;
  /** Equal for two calls that would make the same thing. */
  key: string;
  logged: Record<string, unknown>;
  send(): Promise<Created>;
  findSince(time: string): Promise<Created | undefined>;
}

/** Logs a write. GitHub has no idempotency keys, so if an outcome is unknown, a repeat looks for the result first. */
export async function writeOnce<Created extends { html_url: string }>(
  github: GitHub,
  write: Write<Created>,
): Promise<Created> {
  const key = `${write.tool} ${write.key}`;
  if (github.writesUnderWay.has(key))
    throw new GitHubFailure(
      'The same request is under way, so it was not sent again.',
      'Wait for the result of that one.',
    );
  github.writesUnderWay.add(key);
  const log = github.log.child({ tool: write.tool, repository: github.repository, ...write.logged });
  try {
    const found = await findEarlier(write, github.unconfirmedWrites.get(key));
    if (found) {
      log.info({ url: found.html_url }, 'found the result of an earlier write');
      return found;
    }
    github.unconfirmedWrites.delete(key);
    const created = await write.send().catch((error) => {
      const isOutcomeUnknown = error instanceof GitHubFailure && error.isOutcomeUnknown;
      const reason = error instanceof GitHubFailure ? error.what : 'It was cancelled before its turn.';
      log.warn({ reason }, isOutcomeUnknown ? 'outcome unknown' : 'not written');
      if (!isOutcomeUnknown) throw error;
      github.unconfirmedWrites.set(key, Date.now());
      const fix = 'It may or may not have been made. Do not reword it and send it again: look for it first.';
      throw new GitHubFailure(reason, fix, true);
    });
    log.info({ url: created.html_url }, 'written');
    return created;
  } finally {
    github.writesUnderWay.delete(key);
  }
}

/** What an earlier, unconfirmed write made. Refuses while it is too early to know that it made nothing. */
async function findEarlier<Created>(
  write: Write<Created>,
  givenUpAt: number | undefined,
): Promise<Created | undefined> {
  if (givenUpAt === undefined) return undefined;
  // Before the search, whose answer may be from any moment after this.
  const wait = Math.ceil((givenUpAt + SETTLED_MS - Date.now()) / 1000);
  const created = await write.findSince(new Date(givenUpAt - CLOCK_MARGIN_MS).toISOString().replace(/\.\d+/, ''));
  if (created || wait <= 0) return created;
  throw new GitHubFailure(
    'GitHub may still be working on the same request, so it was not sent again.',
    `Ask again in ${wait} s.`,
  );
}
