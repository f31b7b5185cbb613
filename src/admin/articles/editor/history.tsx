import type { RequestKinds } from '../../../approvals/kinds.ts';
import type { AuditEntry } from '../../../audit/log.ts';
import type { Page } from '../../../base/paging.ts';
import type { Article, RevisionHeading } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import type { Html } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { Badge, NextPage, Row, Rows, Time, Who } from '../../layout/parts.tsx';
import { AuditRow } from '../../settings/audit-row.tsx';
import { MadeFrom } from '../revision-facts.tsx';

export function History(props: {
  article: Article;
  revisions: Page<RevisionHeading>;
  activity: AuditEntry[];
  kinds: RequestKinds;
  canReadAudit: boolean;
}): Html {
  const { article, revisions, activity, kinds, canReadAudit } = props;
  return (
    <div class="pair history">
      <section>
        <h2>{t('Revisions')}</h2>
        <Rows>
          {revisions.items.map(({ number, admin_name, admin_email, token_name, created_at, ...lineage }) => (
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
              {number === article.scheduled_revision && <Badge state="scheduled" />} <MadeFrom revision={lineage} />
            </Row>
          ))}
        </Rows>
        <NextPage cursor={revisions.nextCursor} />
      </section>
      <section>
        <h2>
          {canReadAudit ? (
            <a href={`/admin/audit?article=${article.id}`}>{t('Recent activity')}</a>
          ) : (
            t('Recent activity')
          )}
        </h2>
        <Rows>
          {activity.map((entry) => (
            <AuditRow entry={entry} kinds={kinds} />
          ))}
        </Rows>
      </section>
    </div>
  );
}
