import { Hono } from 'hono';
import { listAdmins } from '../../accounts/people/admins.ts';
import type { SignInMethod } from '../../accounts/sessions.ts';
import { listTokens } from '../../accounts/tokens/tokens.ts';
import type { RequestKinds } from '../../approvals/kinds.ts';
import type { AuditEntry } from '../../audit/log.ts';
import { listAudit } from '../../audit/log.ts';
import type { Role } from '../../audit/roles.ts';
import { paths } from '../../blog/paths.ts';
import type { Html } from '../../web/document.tsx';
import { noSuchPage } from '../../web/failure.ts';
import { language, type Phrase, t } from '../../web/language.ts';
import { type SignedIn, servesBlog, toId } from '../layout/context.ts';
import { Field, Submit } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Heading, NextPage, Row, Rows, Time, Untrusted, Who } from '../layout/parts.tsx';

const ACTIONS: Record<string, Phrase> = {
  'article.create': 'Created',
  'article.import': 'Imported',
  'article.update': 'Saved',
  'article.publish': 'Published',
  'article.schedule': 'Scheduled',
  'article.unschedule': 'Cancelled the schedule',
  'article.unpublish': 'Unpublished',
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
  'preview.share': 'Made a preview link',
  'preview.revoke': 'Revoked a preview link',
  'image.reserve': 'Started an upload',
  'image.upload': 'Uploaded an image',
  'image.delete': 'Deleted an image',
  'image_host.allow': 'Allowed an image host',
  'image_host.remove': 'Removed an image host',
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
  'admin.password': 'Changed a password',
  'admin.disable': 'Disabled someone',
  'admin.enable': 'Enabled someone',
  'site.save': 'Changed the settings',
  'blog.restore': 'Restored a backup',
  'setup.start': 'Printed the setup link',
};

const BLOG_ACTION = /^(article|route|preview|image|image_host)\./;

const SIGN_IN_METHODS: Record<SignInMethod, Phrase> = {
  password: 'with a password',
  company: 'with a company account',
  link: 'with a link from the command line',
};

const ACTORS = { person: 'A person', agent: 'An agent', operator: 'The command line', schedule: 'A schedule' } as const;

export function AuditRow(props: { entry: AuditEntry; kinds: RequestKinds; namesArticle?: boolean }): Html {
  const { entry, kinds, namesArticle } = props;
  const { action, actor, admin_name, admin_email, token_name, article_id, at, detail } = entry;
  const label = ACTIONS[action];
  const asked = kinds.get(String(detail.action))?.wording[language()];
  const facts = [
    asked && t('to {verb}', { verb: asked.verb }),
    detail.revision && t('revision {number}', { number: Number(detail.revision) }),
    action === 'admin.sign_in' && t(SIGN_IN_METHODS[detail.method as SignInMethod]),
    detail.title,
    detail.email,
    detail.old_role && `${t(detail.old_role as Role)} →`,
    detail.role && t(detail.role as Role),
    Array.isArray(detail.steps) && detail.steps.join(' → '),
    detail.not_requester && '--not-requester',
    detail.host,
    detail.old_name && `${detail.old_name} →`,
    detail.name,
    detail.endpoint === 'gateway' && t('(for the gateway)'),
  ];
  return (
    <Row
      detail={
        <>
          {admin_email ? (
            <Who admin={admin_name ?? admin_email} token={token_name} email={admin_name && admin_email} />
          ) : (
            t(ACTORS[actor])
          )}{' '}
          · <Time at={at} />
        </>
      }
      end={namesArticle && article_id && <a href={paths.editor(article_id)}>{t('Article {id}', { id: article_id })}</a>}
    >
      {label ? t(label) : action} <Untrusted text={facts.filter(Boolean).join(' ')} />
    </Row>
  );
}

export const auditRoutes = new Hono<SignedIn>().get('/', async (c) => {
  const { blog, person } = c.var;
  const { cursor, ...query } = c.req.query();
  const hasBlog = servesBlog(c);
  if (query.article && !hasBlog) throw noSuchPage();
  const actions = Object.entries(ACTIONS).filter(([name]) => hasBlog || !BLOG_ACTION.test(name));
  const choices: [name: string, label: Phrase, options: [value: string, text: string][]][] = [
    ['actor', 'Done by', Object.entries(ACTORS).map(([value, text]) => [value, t(text)])],
    ['admin', 'Person', (await listAdmins(blog, person)).map(({ id, name, email }) => [id, `${name} · ${email}`])],
    ['token', 'Token', (await listTokens(blog, person)).map(({ id, name }) => [String(id), `${name} (${id})`])],
    ['action', 'Action', actions.map(([value, text]) => [value, t(text)])],
  ];
  const [actor, admin_id, token, action] = choices.map(
    ([name, , options]) => options.find(([value]) => value === query[name])?.[0],
  );
  const filter = {
    actor: actor as AuditEntry['actor'],
    admin_id,
    action,
    token_id: token ? toId(token) : undefined,
    article_id: query.article ? toId(query.article) : undefined,
  };
  const { items, nextCursor } = await listAudit(blog, person, filter, cursor);
  return page(
    c,
    t('Audit log'),
    <>
      <Heading>{t('Audit log')}</Heading>
      <form class="filters">
        {choices.map(([name, label, options]) => (
          <Field label={label}>
            <select name={name}>
              <option value="">{t('Any')}</option>
              {options.map(([value, text]) => (
                <option value={value} selected={value === query[name]}>
                  {text}
                </option>
              ))}
            </select>
          </Field>
        ))}
        {hasBlog && (
          <Field label="Article id">
            <input type="number" name="article" min="1" value={query.article} />
          </Field>
        )}
        <Submit label="Filter" isPlain />
      </form>
      <Rows empty={t('Nothing matches.')}>
        {items.map((entry) => (
          <AuditRow entry={entry} kinds={blog.kinds} namesArticle={hasBlog} />
        ))}
      </Rows>
      <NextPage cursor={nextCursor} query={query} />
    </>,
  );
});
