import { withAccounts } from '../accounts/accounts.ts';
import { findAdmin } from '../accounts/people/admin-queries.ts';
import { personFor } from '../accounts/sessions.ts';
import { registerKind, withApprovals } from '../approvals/approvals.ts';
import { may } from '../audit/permissions.ts';
import { type Location, openStore } from '../db/open.ts';
import { PROFILE } from './authors/profile-kind.ts';
import type { Blog } from './blog.ts';
import { PUBLISH_BATCH } from './publishing/batches/kind.ts';
import { CORRECT } from './publishing/corrections/kind.ts';
import { RENAME } from './publishing/public-name.ts';
import { trackPublicVersion } from './publishing/public-version.ts';
import { DELETE, PUBLISH, UNPUBLISH } from './publishing/requests/request-kinds.ts';
import { deletePreviewLinks } from './review/preview-link-queries.ts';

export type { Location };

/** Everyday actions that readers never notice, and that so need not empty the page cache. */
const NEVER_PUBLIC = /^((comment|call|server)\.\w+|admin\.sign_in)$/;

/** A name also shows without the blog, on requests and stamps, so its kind is not among these. */
const BLOG_KINDS = [PUBLISH, PUBLISH_BATCH, UNPUBLISH, DELETE, CORRECT, PROFILE];

/** Opens the database, and connects the blog to accounts and approvals, which know nothing of it. */
export async function openBlog(location: Location, options = { create: true }): Promise<Blog> {
  const store = await openStore(location, options);
  const blog: Blog = { ...withApprovals(withAccounts(store)), publicVersion: trackPublicVersion(store) };
  for (const kind of [...BLOG_KINDS, RENAME]) registerKind(blog, kind);
  blog.onRecord.push(async ({ actor, tx }, { action }) => {
    // Nothing that a token does changes a public page.
    if (actor.kind !== 'agent' && !NEVER_PUBLIC.test(action)) await blog.publicVersion.renew(tx);
  });
  blog.onAccessEnded.push(async ({ tx }, ended) => {
    if (ended.reason === 'admin_disabled') await deletePreviewLinks(tx, { admin_id: ended.admin_id });
  });
  blog.onRoleChanged.push(async ({ tx }, admin_id) => {
    const admin = await findAdmin(tx, 'id', admin_id);
    if (admin && !may(personFor(admin), 'articles.share')) await deletePreviewLinks(tx, { admin_id });
  });
  return blog;
}

/**
 * For a server without the blog, which leaves requests about articles and profiles to a server that can show them.
 * The listeners stay, since the two may share the database.
 */
export function withoutArticleKinds(blog: Blog): Blog {
  const kinds = new Map(blog.kinds);
  for (const { name } of BLOG_KINDS) kinds.delete(name);
  return { ...blog, kinds };
}

export function closeBlog(blog: Blog): Promise<void> {
  return blog.db.destroy();
}
