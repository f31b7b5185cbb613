import { Hono } from 'hono';
import { paths } from '../../blog/paths.ts';
import { addRedirect, type ListedRedirect, listRedirects, removeRedirect } from '../../blog/redirects/managing.ts';
import type { Html } from '../../web/document.tsx';
import { t, translate } from '../../web/language.ts';
import { type AdminContext, idParam, readForm, type SignedIn } from '../layout/context.ts';
import { Action, IgnoreEnter, InputField, Submit } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Heading, NextPage, Row, Rows, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

const HERE = '/admin/settings/redirects';

/** The search and the page, so that removing a row leads back to the same list. */
function listQueryOf(c: AdminContext): string {
  const kept = Object.entries(c.req.query()).filter(([name, value]) => value && ['q', 'cursor'].includes(name));
  return kept.length ? `?${new URLSearchParams(kept)}` : '';
}

function AddForm(): Html {
  return (
    <form method="post" action={HERE} class="card stack">
      <IgnoreEnter />
      <div class="pair">
        <InputField
          label="Old address"
          name="address"
          hint={t('A path or a whole URL, such as /2020/hello.html or /?p=123.')}
          required
        />
        <InputField
          label="Leads to"
          name="target"
          hint={t('/articles/SLUG, an article’s id, or /feed.xml.')}
          required
        />
      </div>
      <div class="actions">
        <Submit label="Add the redirect" />
      </div>
    </form>
  );
}

function RedirectRow({ redirect, listQuery }: { redirect: ListedRedirect; listQuery: string }): Html {
  const { id, address, article_id, title, problem } = redirect;
  const target = article_id ? (
    <a href={paths.editor(article_id)}>
      <Untrusted text={title ?? ''} />
    </a>
  ) : (
    <a href={paths.feed}>{t('The feed')}</a>
  );
  return (
    <Row
      detail={
        <>
          → {target}
          {problem && <span class="due">{translate(problem)}</span>}
        </>
      }
      end={
        <>
          <Badge state={problem ? 'inactive' : 'active'} />
          <Action
            to={`${HERE}/${id}/remove${listQuery}`}
            look="danger"
            confirm="Remove this redirect? Importing again does not bring it back."
          >
            {t('Remove')}
          </Action>
        </>
      }
    >
      <a href={address}>
        <Untrusted text={address} />
      </a>
    </Row>
  );
}

async function showRedirects(c: AdminContext): Promise<Response> {
  const { q: query = '', cursor } = c.req.query();
  const { items, nextCursor } = await listRedirects(c.var.blog, c.var.person, { query, cursor });
  return page(
    c,
    t('Redirects'),
    <>
      <Heading>{t('Redirects')}</Heading>
      <p class="quiet">
        {t(
          'A redirect sends readers from an address of your old site to the feed, or to an article while that is live.',
        )}
      </p>
      <AddForm />
      <form action={HERE} class="inline">
        <input type="search" name="q" value={query} aria-label={t('Words to find')} placeholder={t('Search')} />
        <Submit label="Search" isPlain />
      </form>
      <Rows empty={t(query ? 'Nothing matches.' : 'None yet.')}>
        {items.map((redirect) => (
          <RedirectRow redirect={redirect} listQuery={listQueryOf(c)} />
        ))}
      </Rows>
      <NextPage cursor={nextCursor} query={{ q: query }} />
    </>,
  );
}

async function add(c: AdminContext): Promise<Response> {
  const field = await readForm(c);
  await addRedirect(c.var.blog, c.var.person, { address: field('address'), target: field('target') });
  return redirectWithNotice(c, HERE, 'redirect_added');
}

async function remove(c: AdminContext): Promise<Response> {
  await removeRedirect(c.var.blog, c.var.person, idParam(c));
  return redirectWithNotice(c, HERE + listQueryOf(c), 'redirect_removed');
}

export const redirectRoutes = new Hono<SignedIn>()
  .on(FORM, '/', formOn(showRedirects, add))
  .on(FORM, '/:id/remove', formOn(showRedirects, remove));
