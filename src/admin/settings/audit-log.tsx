import { Hono } from 'hono';
import { listAdmins } from '../../accounts/people/admins.ts';
import { listTokens } from '../../accounts/tokens/tokens.ts';
import type { AuditEntry } from '../../audit/log.ts';
import { listAudit } from '../../audit/log.ts';
import { noSuchPage } from '../../web/failure.ts';
import { type Phrase, t } from '../../web/language.ts';
import { type SignedIn, servesBlog, toId } from '../layout/context.ts';
import { Field, Submit } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Heading, NextPage, Rows } from '../layout/parts.tsx';
import { ACTIONS, ACTORS, AuditRow, GATEWAY_ACTION } from './audit-row.tsx';

const BLOG_ACTION = /^(article|route|preview|image|image_host|redirect|look|style)\./;

export const auditRoutes = new Hono<SignedIn>().get('/', async (c) => {
  const { blog, person } = c.var;
  const { cursor, ...query } = c.req.query();
  const hasBlog = servesBlog(c);
  if (query.article && !hasBlog) throw noSuchPage();
  const actions = Object.entries(ACTIONS)
    .filter(([name]) => hasBlog || !BLOG_ACTION.test(name))
    .filter(([name]) => c.var.endpoints.includes('gateway') || !GATEWAY_ACTION.test(name));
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
