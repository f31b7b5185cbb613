import type { Article, Revision } from '../core/articles.ts';
import type { Page } from '../core/paging.ts';
import type { AuditEntry } from '../core/people-only/upkeep.ts';
import type { Html } from '../views/document.tsx';
import { t } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { AuditRow } from './audit.tsx';
import { Badge, NextPage, Row, Rows, Time, Who } from './parts.tsx';

export function History(props: {
  article: Article;
  revisions: Page<Omit<Revision, 'body'>>;
  activity: AuditEntry[];
}): Html {
  const { article, revisions, activity } = props;
  return (
    <div class="pair history">
      <section>
        <h2>{t('Revisions')}</h2>
        <Rows>
          {revisions.items.map(({ number, admin_name, admin_email, token_name, created_at }) => (
            <Row
              detail={
                <>
                  <Who admin={admin_name} token={token_name} email={admin_email} /> · <Time at={created_at} />
                </>
              }
              end={<a href={`${paths.revision(article.id, number)}/changes`}>{t('Changes')}</a>}
            >
              <a href={paths.revision(article.id, number)}>{t('Revision {number}', { number })}</a>{' '}
              {number === article.live_revision && <Badge state="live" />}
              {number === article.scheduled_revision && <Badge state="scheduled" />}
            </Row>
          ))}
        </Rows>
        <NextPage cursor={revisions.nextCursor} />
      </section>
      <section>
        <h2>
          <a href={`/admin/audit?article=${article.id}`}>{t('Recent activity')}</a>
        </h2>
        <Rows>
          {activity.map((entry) => (
            <AuditRow entry={entry} />
          ))}
        </Rows>
      </section>
    </div>
  );
}
