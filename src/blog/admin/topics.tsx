import { Hono } from 'hono';
import { renameTopic } from '../core/people-only/upkeep.ts';
import { listTopics } from '../core/topics.ts';
import { t } from '../views/language.ts';
import { page } from './layout.tsx';
import { Heading, NextPage, Row, Rows, Submit, Untrusted } from './parts.tsx';
import { readForm, type SignedIn, seeOther } from './request.ts';

function articlesOn(topic: string): string {
  return `/admin/articles?${new URLSearchParams({ topic })}`;
}

export const topicRoutes = new Hono<SignedIn>()
  .get('/', async (c) => {
    const { items, nextCursor } = await listTopics(c.var.blog, c.req.query('cursor'));
    return page(
      c,
      t('Topics'),
      <>
        <Heading>{t('Topics')}</Heading>
        <p class="quiet">
          {t(
            'Renaming adds a revision to each article, which readers see once you publish it. To merge two topics, give one the name of the other.',
          )}
        </p>
        <Rows empty={t('None yet.')}>
          {items.map(({ name, articles, published }) => (
            <Row
              detail={t('Articles: {articles} ({published} published)', { articles, published })}
              end={
                <form method="post" action="/admin/topics/rename" class="actions">
                  <input type="hidden" name="from" value={name} />
                  <input name="to" size={12} aria-label={t('New name')} placeholder={t('New name')} required />
                  <Submit label="Rename" isPlain />
                </form>
              }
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
  })
  .post('/rename', async (c) => {
    const field = await readForm(c);
    await renameTopic(c.var.blog, c.var.person, field('from'), field('to'));
    return seeOther(c, articlesOn(field('to')));
  });
