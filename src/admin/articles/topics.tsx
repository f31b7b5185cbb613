import { Hono } from 'hono';
import { listTopics, renameTopic } from '../../blog/articles/topics.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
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
          'Renaming adds a revision to each article, which readers see once it is published. To merge two topics, give one the name of the other.',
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
  const { asked, skipped } = await renameTopic(c.var.blog, c.var.person, field('from'), field('to'));
  if (skipped) return redirectWithNotice(c, articlesOn(field('from')), 'renamed_in_part');
  if (asked) return redirectWithNotice(c, '/admin/approvals?view=asked', 'renamed_and_asked');
  return redirectWithNotice(c, articlesOn(field('to')), 'renamed');
}

export const topicRoutes = new Hono<SignedIn>().get('/', showTopics).on(FORM, '/rename', formOn(showTopics, rename));
