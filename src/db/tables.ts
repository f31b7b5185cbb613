import type { Generated } from 'kysely';
import type { ApprovalTables } from './tables/approvals.ts';
import type { DerivedTables } from './tables/derived.ts';
import type { ImageTables } from './tables/images.ts';
import type { Instant } from './tables/instant.ts';

export type { Instant };

export interface Tables extends ApprovalTables, DerivedTables, ImageTables {
  // better-auth reads `user` and `account` and owns the other tables in this group, hence their spelling.
  user: {
    id: string;
    name: string;
    email: string;
    emailVerified: '0';
    createdAt: Instant;
    updatedAt: Instant;
    disabled_at: Instant | null;
  };
  account: {
    id: string;
    accountId: string;
    providerId: 'credential';
    userId: string;
    password: string;
    createdAt: Instant;
    updatedAt: Instant;
  };
  session: { userId: string; expiresAt: Instant };
  verification: { expiresAt: Instant };
  oauthClient: { clientId: string; name: string | null; createdAt: Instant };
  oauthConsent: { createdAt: Instant };
  oauthAccessToken: {
    token: string;
    referenceId: string;
    expiresAt: Instant;
    revoked: Instant | null;
    confirmation: unknown;
  };
  oauthRefreshToken: { referenceId: string; expiresAt: Instant; revoked: Instant | null };
  oauthClientAssertion: { expiresAt: Instant };

  schema_migrations: { version: number };
  settings: { name: string; value: string };
  image_hosts: { host: string };
  tokens: {
    id: Generated<number>;
    admin_id: string;
    name: string;
    /** A personal token has a hash. An app that was allowed through OAuth has a client and its address instead. */
    hash: string | null;
    client_id: string | null;
    redirect_uri: string | null;
    /** Of the consent form that allowed the app, so that sending it again finds this row. */
    form_hash: string | null;
    scope: 'read' | 'write';
    created_at: Instant;
    expires_at: Instant;
    last_used_at: Instant | null;
    revoked_at: Instant | null;
    /** The day of its latest write, and what it stored on that day. */
    stored_on: string | null;
    stored_bytes: Generated<number>;
  };
  articles: {
    id: Generated<number>;
    /** An imported article may have only a name for its author, or not even that. */
    author_id: string | null;
    byline: string | null;
    newest_revision: number;
    live_revision: number | null;
    scheduled_revision: number | null;
    scheduled_at: Instant | null;
    /** When it first went live. */
    published_at: Instant | null;
    /** When the live revision did. */
    live_at: Instant | null;
    trashed_at: Instant | null;
    /** Its entry in `live_grams`. */
    search_key: number | null;
  };
  revisions: {
    article_id: number;
    number: number;
    title: string;
    slug: string;
    summary: string;
    /** A JSON array of names, in the author's order. */
    topics: string;
    cover_image: string | null;
    admin_id: string | null;
    token_id: number | null;
    created_at: Instant;
    body: string;
  };
  revision_topics: { article_id: number; revision: number; slug: string; name: string };
  revision_images: { article_id: number; revision: number; image_id: string };
  /** Every slug that has been live, and the article that held it last. */
  slugs: { slug: string; article_id: number };
  /** The addresses that an article had on the site that it came from. */
  redirects: { path: string; article_id: number };
  /** The file that an article came from, and the revision and status that importing it left. */
  imports: {
    article_id: number;
    source: string;
    root: string;
    name: string;
    title: string;
    body_hash: string;
    fingerprint: string;
    revision: number;
    status: string;
  };
  idempotency_keys: { admin_id: string; key_hash: string; input_hash: string; article_id: number };
  preview_links: {
    id: Generated<number>;
    hash: string;
    article_id: number;
    revision: number;
    expires_at: Instant;
    /** Who made it. */
    admin_id: string | null;
  };
  invitations: { email: string; hash: string; admin_id: string; expires_at: Instant };
  audit: {
    id: Generated<number>;
    at: Instant;
    actor: 'person' | 'agent' | 'operator' | 'schedule';
    admin_id: string | null;
    /** As it was at the time. */
    admin_name: string | null;
    token_id: number | null;
    action: string;
    article_id: number | null;
    /** A JSON object. */
    detail: string;
  };
}
