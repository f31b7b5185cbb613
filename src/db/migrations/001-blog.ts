import type { Store } from '../store.ts';
import { createAuthTables } from './001-auth.ts';
import { DIALECTS, runScript } from './dialects.ts';

export async function createBlog(store: Store): Promise<void> {
  await createAuthTables(store);
  const { serial, bytes, gramIndex } = DIALECTS[store.dialect];
  const ofArticle = 'article_id integer not null references articles (id) on delete cascade';
  const ofAdmin = 'admin_id text not null references "user" (id)';
  const madeBy = 'admin_id text references "user" (id), token_id integer references tokens (id)';

  const script = `
    create table settings (name text not null primary key, value text not null);
    create table image_hosts (host text not null primary key);
    create table tokens (
      id ${serial}, ${ofAdmin}, name text not null, hash text unique, client_id text, redirect_uri text,
      scope text not null, created_at text not null, expires_at text not null, last_used_at text, revoked_at text,
      stored_on text, stored_bytes integer not null default 0
    );

    create table articles (
      id ${serial}, author_id text references "user" (id), byline text, newest_revision integer not null,
      live_revision integer, scheduled_revision integer, scheduled_at text,
      published_at text, live_at text, trashed_at text, search_key bigint unique
    );
    create index articles_status on articles ((case
      when trashed_at is not null then 'trashed'
      when live_revision is not null then 'published'
      when scheduled_revision is not null then 'scheduled'
      else 'draft' end), id);
    create index articles_live on articles (published_at, id) where live_revision is not null;
    create index articles_scheduled on articles (scheduled_at) where scheduled_at is not null;
    create table revisions (
      ${ofArticle}, number integer not null, title text not null, slug text not null, summary text not null,
      topics text not null, cover_image text, ${madeBy},
      created_at text not null, body text not null, primary key (article_id, number)
    );
    create index revisions_slug on revisions (slug);
    create table revision_topics (
      ${ofArticle}, revision integer not null, slug text not null, name text not null,
      primary key (article_id, revision, slug)
    );
    create index revision_topics_slug on revision_topics (slug, article_id, revision);
    create table revision_images (
      ${ofArticle}, revision integer not null, image_id text not null, primary key (article_id, revision, image_id)
    );
    create index revision_images_image on revision_images (image_id);
    create table slugs (slug text not null primary key, ${ofArticle});
    create index slugs_article on slugs (article_id);
    create table redirects (path text not null, ${ofArticle}, primary key (path, article_id));
    create index redirects_article on redirects (article_id);
    create table imports (
      ${ofArticle} primary key, source text not null, root text not null, name text not null, title text not null,
      body_hash text not null, fingerprint text not null, revision integer not null, status text not null
    );
    create index imports_source on imports (source);
    create index imports_name on imports (name, body_hash);
    create table idempotency_keys (
      ${ofAdmin}, key_hash text not null, input_hash text not null, ${ofArticle}, primary key (admin_id, key_hash)
    );

    create table approvals (
      position ${serial}, id text not null unique, ${ofArticle}, action text not null, revision integer,
      publish_at text, state text not null, note text, ${ofAdmin}, token_id integer not null references tokens (id),
      created_at text not null, expires_at text not null, decided_by text references "user" (id), decided_at text,
      fixed_revision integer, announce_at text
    );
    create index approvals_article on approvals (article_id, position);
    create index approvals_pending on approvals (expires_at) where state = 'pending';

    create index approvals_to_announce on approvals (announce_at) where announce_at is not null;
    create table preview_links (
      id ${serial}, hash text not null unique, ${ofArticle}, revision integer not null, expires_at text not null
    );
    create table invitations (email text not null primary key, hash text not null, ${ofAdmin}, expires_at text not null);

    create table images (
      position ${serial}, id text not null unique, alt text not null, ${madeBy},
      created_at text not null, upload_hash text unique, upload_expires_at text, source_hash text
    );
    create index images_source on images (source_hash) where source_hash is not null;
    create table image_files (
      image_id text not null primary key references images (id) on delete cascade,
      media_type text not null, width integer not null, height integer not null, data ${bytes} not null
    );

    create table search_texts (
      article_id integer primary key references articles (id) on delete cascade, text text not null
    );
    ${gramIndex('search_grams')};
    create table renderings (
      ${ofArticle}, revision integer not null, version integer not null, lead text not null,
      folded_heading text not null, facts text not null, folded text not null, text text not null,
      markdown text not null, html text not null, primary key (article_id, revision)
    );
    ${gramIndex('live_grams')};

    create table audit (
      id ${serial}, at text not null, actor text not null, ${madeBy},
      action text not null, article_id integer, detail text not null
    );
    create index audit_article on audit (article_id, id)`;

  await runScript(store, script);
  // As rate-limiter-flexible wants it. Counts are not worth a flush to disk.
  const counts = 'create unlogged table rate_limits (key text primary key, points integer not null, expire bigint)';
  if (store.dialect === 'postgres') await runScript(store, counts);
}
