import { sha256 } from '../../base/secrets.ts';

/** Markdown's other way to write a comment: `[label]: # (text)`. */
const NOTE_AS_LINK_DEFINITION = /^\[[^\]\n]{0,100}\]:[ \t]*(?:#|<>)[ \t]*["'(].*/;
const IGNORED = new RegExp(`${NOTE_AS_LINK_DEFINITION.source}|\\s+`, 'gm');

/** Ignores white space and private notes. The hash is stored with each request, so changing it needs a migration. */
export function hashBody(body: string): string {
  // Only up to the last closing, so that the search for each one succeeds and the time stays linear.
  const closed = body.lastIndexOf('-->') + '-->'.length;
  const withoutComments = body.slice(0, closed).replace(/<!--.*?-->/gs, '') + body.slice(closed);
  return sha256(withoutComments.replace(IGNORED, ''));
}
