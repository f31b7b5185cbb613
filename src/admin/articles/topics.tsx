import { Hono } from 'hono';
import { renameTopic } from '../../blog/articles/topic-renaming.ts';
import { listTopics } from '../../blog/articles/topics.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { type AdminContext, readForm, type SignedIn } from '../layout/context.ts';
import { IgnoreEnter, Submit } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Heading, NextPage, Row, Rows, Untrusted } from '../layout/parts.tsx';
import { FieldProblem, FORM, formOn, keptInput, typedValue } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

function articlesOn(topic: string): string {
  return `/admin/articles?${new URLSearchParams({ topic })}`;
}

function RenameForm({ topic, cursor }: { topic: string; cursor?: string }): Html {
  const isRefused = typedValue('from') === topic;
  return (
    <form
      method="post"
      action={`/admin/topics/rename${cursor ? `?${new URLSearchParams({ cursor })}` : ''}`}
      class="actions rename"
    >
      <IgnoreEnter />
      <input type="hidden" name="from" value={topic} />
      <input
        name="to"
        {...(isRefused && keptInput('to'))}
        size={12}
        aria-label={t('New name')}
        placeholder={t('New name')}
        required
      />
      <Submit label="Rename" isPlain />
      {isRefused && <FieldProblem name="to" />}
    </form>
  );
}

async function showTopics(c: AdminContext): Promise<Response> {
  const cursor = c.req.query('cursor');
  const { items, nextCursor } = await listTopics(c.var.blog, c.var.person, cursor);
  return page(
    c,
    t('Topics'),
    <>
      <Heading>{t('Topics')}</Heading>
      <p class="quiet">
        {t(
          'Drafts get a new name at once. Readers get it in every article together, once one request is approved, and the old address then leads to the new one. To merge two topics, give one the name of the other.',
        )}
      </p>
      <Rows empty={t('None yet.')}>
        {items.map(({ name, articles, published }) => (
          <Row
            detail={t('Articles: {articles} ({published} published)', { articles, published })}
            end={<RenameForm topic={name} cursor={cursor} />}
          >
            <a href={articlesOn(name)}>
              <Untrusted text={name} />
            </a>
          </Row>
        ))}
      </Rows>
      <NextPage cursor={nextCursor} />
    </>,
  );
}

async function rename(c: AdminContext): Promise<Response> {
  const field = await readForm(c);
  const request = await renameTopic(c.var.blog, c.var.person, field('from'), field('to'));
  if (request) return redirectWithNotice(c, adminPaths.review(request.id), 'renamed_and_asked');
  return redirectWithNotice(c, articlesOn(field('to')), 'renamed');
}

export const topicRoutes = new Hono<SignedIn>().get('/', showTopics).on(FORM, '/rename', formOn(showTopics, rename));
