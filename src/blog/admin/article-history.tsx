import type { Article, AuditEntry, Revision } from '../core/articles.ts';
import type { Page } from '../core/paging.ts';
import type { Html } from '../views/document.tsx';
import { paths } from '../views/paths.ts';
import { Badge, NextPage, Row, Rows, Time, Who } from './parts.tsx';

const ACTIONS: Record<string, string> = {
  'article.create': 'Created',
  'article.update': 'Saved',
  'article.publish': 'Published',
  'article.schedule': 'Scheduled',
  'article.unschedule': 'Cancelled the schedule of',
  'article.unpublish': 'Unpublished',
  'article.trash': 'Moved to the trash',
  'article.restore': 'Restored',
  'approval.ask': 'Asked to',
  'approval.approve': 'Approved',
  'approval.reject': 'Rejected',
};

function describe({ action, detail }: AuditEntry): string {
  return [ACTIONS[action] ?? action, detail.action, detail.revision && `revision ${detail.revision}`]
    .filter(Boolean)
    .join(' ');
}

function Credit({ admin, token, at }: { admin: string | null; token: string | null; at: string }): Html {
  return (
    <>
      <Who admin={admin ?? 'On schedule'} token={token} /> · <Time at={at} />
    </>
  );
}

export function History(props: {
  article: Article;
  revisions: Page<Omit<Revision, 'body'>>;
  activity: AuditEntry[];
}): Html {
  const { article, revisions, activity } = props;
  return (
    <aside>
      <h2>Revisions</h2>
      <Rows>
        {revisions.items.map(({ number, admin_name, token_name, created_at }) => (
          <Row detail={<Credit admin={admin_name} token={token_name} at={created_at} />}>
            <a href={paths.revision(article.id, number)}>Revision {number}</a>{' '}
            {number === article.live_revision && <Badge state="live" />}
            {number === article.scheduled_revision && <Badge state="scheduled" />}
          </Row>
        ))}
      </Rows>
      <NextPage cursor={revisions.nextCursor} />
      <h2>Recent activity</h2>
      <Rows>
        {activity.map((entry) => (
          <Row detail={<Credit admin={entry.admin_name} token={entry.token_name} at={entry.at} />}>
            {describe(entry)}
          </Row>
        ))}
      </Rows>
    </aside>
  );
}
