import type { SignInMethod } from '../../accounts/sessions.ts';
import type { RequestKinds } from '../../approvals/kinds.ts';
import type { AuditEntry } from '../../audit/log.ts';
import type { Role } from '../../audit/roles.ts';
import { paths } from '../../blog/paths.ts';
import { BATCH_ACTION } from '../../blog/publishing/requests/article-requests.ts';
import type { RefusalReason } from '../../gateway/calls/calling.ts';
import type { Outcome } from '../../gateway/calls/held-call.ts';
import type { Html } from '../../web/document.tsx';
import { language, type Phrase, t } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { Row, Time, Untrusted, Who } from '../layout/parts.tsx';

export const ACTIONS: Record<string, Phrase> = {
  'article.create': 'Created',
  'article.import': 'Imported',
  'article.update': 'Saved',
  'article.fetch': 'Fetched links and images',
  'article.publish': 'Published',
  'article.schedule': 'Scheduled',
  'article.unschedule': 'Cancelled the schedule',
  'article.unpublish': 'Unpublished',
  'article.correct_date': 'Corrected the date',
  'article.correct_author': 'Corrected the author',
  'article.trash': 'Moved to the trash',
  'article.restore': 'Restored',
  'article.erase': 'Erased',
  'approval.ask': 'Asked',
  'approval.approve': 'Approved',
  'approval.reject': 'Rejected',
  'approval.stamp': 'Stamped',
  'approval.clear_stamps': 'Cleared stamps',
  'approval.withdraw': 'Withdrew a request',
  'comment.add': 'Commented',
  'comment.reply': 'Replied to a comment',
  'comment.resolve': 'Resolved a comment',
  'comment.reopen': 'Reopened a comment',
  'route.set': 'Set the route',
  'call.pass': 'Passed a call on',
  'call.refuse': 'Refused a call',
  'call.repeat': 'Repeated a held call',
  'call.run': 'Sent an approved call',
  'call.end': 'An approved call ended',
  'call.retry': 'Retried a call',
  'server.pin': 'Pinned a server’s first definitions',
  'server.change': 'Noticed changed definitions',
  'server.accept': 'Accepted a definition',
  'preview.share': 'Made a preview link',
  'preview.revoke': 'Revoked a preview link',
  'image.reserve': 'Started an upload',
  'image.upload': 'Uploaded an image',
  'image.delete': 'Deleted an image',
  'image_host.allow': 'Allowed an image host',
  'image_host.remove': 'Removed an image host',
  'redirect.add': 'Added a redirect',
  'redirect.remove': 'Removed a redirect',
  'token.issue': 'Issued a token',
  'token.revoke': 'Revoked a token',
  'app.connect': 'Connected an app',
  'app.disconnect': 'Disconnected an app',
  'admin.invite': 'Invited someone',
  'admin.uninvite': 'Withdrew an invitation',
  'admin.add': 'Added someone',
  'admin.role': 'Changed a role',
  'admin.sign_in': 'Signed in',
  'admin.reset_link': 'Made a password-reset link',
  'admin.sign_in_link': 'Printed a sign-in link',
  'admin.link': 'Linked a company account',
  'admin.unlink': 'Unlinked a company account',
  'admin.rename': 'Changed a name',
  'admin.profile': 'Changed a profile',
  'admin.password': 'Changed a password',
  'admin.disable': 'Disabled someone',
  'admin.enable': 'Enabled someone',
  'site.save': 'Changed the settings',
  'look.save': 'Changed the look',
  'style.save': 'Changed the house style',
  'blog.restore': 'Restored a backup',
  'setup.start': 'Printed the setup link',
};

export const GATEWAY_ACTION = /^(call|server)\./;

const REFUSALS: Record<RefusalReason, Phrase> = {
  denied: 'denied',
  invalid: 'invalid arguments',
  withheld: 'not on offer',
  unreachable: 'server not reached',
  limit: 'over a limit',
};

const SIGN_IN_METHODS: Record<SignInMethod, Phrase> = {
  password: 'with a password',
  company: 'with a company account',
  link: 'with a link from the command line',
};

export const ACTORS = {
  person: 'A person',
  agent: 'An agent',
  operator: 'The command line',
  schedule: 'A schedule',
} as const;

export function AuditRow(props: { entry: AuditEntry; kinds: RequestKinds; namesArticle?: boolean }): Html {
  const { entry, kinds, namesArticle } = props;
  const { action, actor, admin_name, admin_email, token_name, article_id, at, detail } = entry;
  const label = ACTIONS[action];
  const asked = kinds.get(String(detail.action))?.wording[language()];
  const facts = [
    asked && t('to {verb}', { verb: asked.verb }),
    detail.articles && t('{count} articles', { count: Number(detail.articles) }),
    detail.revision && t('revision {number}', { number: Number(detail.revision) }),
    action === 'admin.sign_in' && t(SIGN_IN_METHODS[detail.method as SignInMethod]),
    detail.title,
    [detail.server, detail.tool].filter(Boolean).join(': '),
    action === 'call.refuse' && `(${t(REFUSALS[detail.reason as RefusalReason])})`,
    action === 'call.end' && `(${t(detail.outcome as Outcome)})`,
    detail.email,
    detail.old_role && `${t(detail.old_role as Role)} →`,
    detail.role && t(detail.role as Role),
    Array.isArray(detail.steps) && detail.steps.join(' → '),
    detail.not_requester && '--not-requester',
    Array.isArray(detail.fields) && detail.fields.join(', '),
    detail.host,
    detail.address,
    detail.old_name && `${detail.old_name} →`,
    detail.name,
    detail.endpoint === 'gateway' && t('(for the gateway)'),
  ];
  const hasOwnPage = (kinds.has('call') && !!detail.server) || (kinds.has(BATCH_ACTION) && !!detail.articles);
  const requestLink = hasOwnPage && !!detail.approval_id && (
    <a href={adminPaths.review(String(detail.approval_id))}>{t('Open the request')}</a>
  );
  return (
    <Row
      detail={
        <>
          {admin_email ? (
            <Who admin={admin_name ?? admin_email} token={token_name} email={admin_name && admin_email} />
          ) : (
            t(GATEWAY_ACTION.test(action) ? 'The gateway' : ACTORS[actor])
          )}{' '}
          · <Time at={at} />
        </>
      }
      end={
        (namesArticle && article_id && (
          <a href={paths.editor(article_id)}>{t('Article {id}', { id: article_id })}</a>
        )) ||
        requestLink
      }
    >
      {label ? t(label) : action} <Untrusted text={facts.filter(Boolean).join(' ')} />
      {typeof detail.old_date === 'string' && [<Time at={detail.old_date} />, ' → ']}
      {typeof detail.date === 'string' && <Time at={detail.date} />}
    </Row>
  );
}
