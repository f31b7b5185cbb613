// An image that was fetched once stands for its URL in every later import, with or without `--fetch`.
import type { Operator } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { sha256 } from '../../base/secrets.ts';
import { inTransaction } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { findFetchedImage, insertFetchedImage } from './queries.ts';

export interface ImportedImage {
  id: string;
  /** The width to show it at, where that is not its width in pixels. */
  width?: number;
}

export async function getFetchedImage(blog: Blog, operator: Operator, url: string): Promise<ImportedImage | undefined> {
  authorize(operator, 'data.transfer');
  const found = await findFetchedImage(blog, sha256(url));
  return found && { id: found.image_id, width: found.width ?? undefined };
}

export async function rememberFetchedImage(
  blog: Blog,
  operator: Operator,
  url: string,
  { id, width }: ImportedImage,
): Promise<void> {
  authorize(operator, 'data.transfer');
  await inTransaction(blog, (tx) =>
    insertFetchedImage(tx, { url_hash: sha256(url), image_id: id, width: width ?? null }),
  );
}
