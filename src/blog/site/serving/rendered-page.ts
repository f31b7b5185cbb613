import { CachedResponse } from '../../../web/cached-response.ts';
import type { Html } from '../../../web/document.tsx';
import type { PageNeeds } from '../../../web/headers.ts';
import type { SiteContext } from '../context.ts';
import { headersFor } from './page-headers.ts';

export function renderedPage(context: SiteContext, html: Html, needs?: PageNeeds): CachedResponse {
  return new CachedResponse(String(html), 'text/html', headersFor(context, needs));
}

/** Thrown for an address that has a newer form. */
export class Moved extends Error {
  readonly path: string;

  constructor(path: string) {
    super(`Moved to ${path}`);
    this.path = path;
  }
}
