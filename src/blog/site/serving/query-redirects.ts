import type { MiddlewareHandler } from 'hono';
import { READER } from '../../../audit/actor.ts';
import type { Blog } from '../../blog.ts';
import { parameterNamesOf, redirectKey } from '../../redirects/keys.ts';
import { readRedirect, readRedirectParameters } from '../../redirects/lookup.ts';

/**
 * Goes before the front page, for old addresses such as `/?p=123`. It remembers which parameters the redirects have,
 * so that a request with none of them still makes no query.
 */
export function redirectByQuery(blog: Blog): MiddlewareHandler {
  let known: { version: string | undefined; names: Set<string> } | undefined;

  async function namesInRedirects(): Promise<Set<string>> {
    const version = await blog.publicVersion.current();
    if (!known || known.version !== version) known = { version, names: await readRedirectParameters(blog, READER) };
    return known.names;
  }

  return async (c, next) => {
    const { url } = c.req;
    const given = url.includes('?') ? parameterNamesOf(redirectKey(url) ?? '').filter((name) => name !== 'page') : [];
    if (!given.length) return next();
    const names = await namesInRedirects();
    const destination = given.some((name) => names.has(name)) && (await readRedirect(blog, READER, url));
    return destination ? c.redirect(destination, 301) : next();
  };
}
