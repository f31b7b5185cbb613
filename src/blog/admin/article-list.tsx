import { listArticles, type Status } from '../core/articles.ts';
import { paths } from '../views/paths.ts';
import { page } from './layout.tsx';
import { Badge, NextPage, Row, Rows, Time, Untrusted } from './parts.tsx';
import type { AdminContext } from './request.ts';

const STATUSES: Status[] = ['draft', 'scheduled', 'published'];

export async function showArticles(c: AdminContext): Promise<Response> {
  const { q: query = '', cursor } = c.req.query();
  const status = STATUSES.find((known) => known === c.req.query('status'));
  const { items, nextCursor } = await listArticles(c.var.blog, { status, query, cursor, limit: 50 });
  const welcome = (
    <>
      No articles yet. <a href="/admin/tokens">Connect an AI app</a>, or <a href="/admin/articles/new">write one</a>.
    </>
  );

  return page(
    c,
    'Articles',
    <>
      <div class="heading">
        <h1>Articles</h1>
        <a class="button primary" href="/admin/articles/new">
          New article
        </a>
      </div>
      <form class="inline">
        <input type="search" name="q" value={query} aria-label="Words to find" placeholder="Search" />
        <select name="status" aria-label="Status">
          <option value="">Any status</option>
          {STATUSES.map((known) => (
            <option selected={known === status}>{known}</option>
          ))}
        </select>
        <button type="submit">Search</button>
      </form>
      <Rows empty={query || status ? 'No article matches.' : welcome}>
        {items.map(({ id, title, author_name, newest_revision, live_revision, updated_at, approval, status }) => (
          <Row
            detail={
              <>
                <bdi>{author_name}</bdi> · revision {newest_revision}
                {live_revision && live_revision !== newest_revision && `, readers see ${live_revision}`} ·{' '}
                <Time at={updated_at} />
              </>
            }
            end={
              <>
                {approval?.state === 'pending' && <a href={paths.review(approval.id)}>Review</a>}
                <Badge state={status} />
              </>
            }
          >
            <a href={paths.editor(id)}>
              <Untrusted text={title} />
            </a>
          </Row>
        ))}
      </Rows>
      <NextPage cursor={nextCursor} query={{ q: query, status: status ?? '' }} />
    </>,
  );
}
