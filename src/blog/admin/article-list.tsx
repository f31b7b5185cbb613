import { listArticles, type Status } from '../core/articles.ts';
import { t, tx } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { page } from './layout.tsx';
import { Badge, Heading, NextPage, Row, Rows, Submit, Time, Untrusted } from './parts.tsx';
import type { AdminContext } from './request.ts';

const STATUSES: Status[] = ['draft', 'scheduled', 'published'];

export async function showArticles(c: AdminContext): Promise<Response> {
  const { q: query = '', topic = '', cursor } = c.req.query();
  const status = STATUSES.find((known) => known === c.req.query('status'));
  const { items, nextCursor } = await listArticles(c.var.blog, { status, query, topic, cursor, limit: 50 });
  const welcome = tx('No articles yet. {connect}, or {write}.', {
    connect: <a href="/admin/tokens">{t('Connect an AI app')}</a>,
    write: <a href="/admin/articles/new">{t('write one')}</a>,
  });

  return page(
    c,
    t('Articles'),
    <>
      <Heading
        end={
          <a class="button primary" href="/admin/articles/new">
            {t('New article')}
          </a>
        }
      >
        {t('Articles')}
        {topic && (
          <>
            : <Untrusted text={topic} />
          </>
        )}
      </Heading>
      <form class="inline">
        <input type="search" name="q" value={query} aria-label={t('Words to find')} placeholder={t('Search')} />
        <select name="status" aria-label={t('Status')}>
          <option value="">{t('Any status')}</option>
          {STATUSES.map((known) => (
            <option value={known} selected={known === status}>
              {t(known)}
            </option>
          ))}
        </select>
        <input type="hidden" name="topic" value={topic} />
        <Submit label="Search" isPlain />
      </form>
      <Rows empty={query || status || topic ? t('Nothing matches.') : welcome}>
        {items.map(
          ({
            id,
            title,
            author_name,
            newest_revision,
            live_revision,
            updated_at,
            approval,
            status,
            scheduled_revision,
            scheduled_at,
          }) => (
            <Row
              detail={
                <>
                  {author_name && [<bdi>{author_name}</bdi>, ' · ']}
                  {t('revision {number}', { number: newest_revision })}
                  {live_revision &&
                    live_revision !== newest_revision &&
                    ` (${t('readers see {number}', { number: live_revision })})`}{' '}
                  · <Time at={updated_at} />
                  {scheduled_at && (
                    <span class="due">
                      {tx('Revision {number} goes live on {time}.', {
                        number: scheduled_revision,
                        time: <Time at={scheduled_at} />,
                      })}
                    </span>
                  )}
                </>
              }
              end={
                <>
                  {approval?.state === 'pending' && <a href={paths.review(approval.id)}>{t('Review')}</a>}
                  {scheduled_at && status !== 'scheduled' && <Badge state="scheduled" />}
                  <Badge state={status} />
                </>
              }
            >
              <a href={paths.editor(id)}>
                <Untrusted text={title} />
              </a>
            </Row>
          ),
        )}
      </Rows>
      <NextPage cursor={nextCursor} query={{ q: query, topic, status: status ?? '' }} />
    </>,
  );
}
