import { sha256 } from '../../base/secrets.ts';

/** Ignores white space and private notes. The hash is stored with each request, so changing it needs a migration. */
export function hashBody(body: string): string {
  // Only up to the last closing, so that the search for each one succeeds and the time stays linear.
  const closed = body.lastIndexOf('-->') + '-->'.length;
  const withoutComments = body.slice(0, closed).replace(/<!--.*?-->/gs, '') + body.slice(closed);
  return sha256(withoutComments.replace(/^\[[^\]\n]{0,100}\]:[ \t]*(?:#|<>)[ \t]*["'(].*|\s+/gm, ''));
}
