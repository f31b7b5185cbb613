import type { Child } from 'hono/jsx';
import { awaitAnswer, type CallReview, giveUpCall, retryCall, reviewCall } from '../../gateway/calls/reviewing.ts';
import type { Gateway } from '../../gateway/gateway.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { Comments } from '../approvals/comments.tsx';
import { DecisionForm, UnsentText } from '../approvals/decision-form.tsx';
import { StateBadge } from '../approvals/request-parts.tsx';
import type { RequestView } from '../approvals/request-view.ts';
import { readForm } from '../layout/context.ts';
import { Notices, Time, Untrusted } from '../layout/parts.tsx';
import { CallConcerns } from './call-concerns.tsx';
import { CallOutcome } from './call-outcome.tsx';
import { pathOfServer } from './paths.ts';
import { Members } from './value-view.tsx';

type Property = { description?: unknown; default?: unknown } | undefined;

function propertiesOf({ tool }: CallReview): Map<string, Property> {
  return new Map(Object.entries(tool.inputSchema.properties ?? {}) as [string, Property][]);
}

function Arguments({ review }: { review: CallReview }): Html {
  const given = review.call.input.arguments;
  const properties = propertiesOf(review);
  const defaults = [...properties].flatMap(([name, property]): [string, unknown][] =>
    property?.default === undefined || Object.hasOwn(given, name) ? [] : [[name, property.default]],
  );
  const noteOf = (name: string): Child => {
    const description = properties.get(name)?.description;
    return (
      typeof description === 'string' && (
        <small>
          <Untrusted text={description} />
        </small>
      )
    );
  };
  return (
    <section class="arguments">
      <h2>{t('Arguments')}</h2>
      {review.call.approval.state === 'pending' && (
        <p class="quiet">{t('Once it is approved, Ringi makes this call once, with exactly these arguments.')}</p>
      )}
      {Object.keys(given).length ? (
        <Members entries={Object.entries(given)} noteOf={noteOf} />
      ) : (
        <p>{t('It has none.')}</p>
      )}
      {defaults.length > 0 && [
        <h3>{t('Not given, so the server uses its defaults')}</h3>,
        <Members entries={defaults} noteOf={noteOf} />,
      ]}
    </section>
  );
}

function ToolFacts({ review: { call, tool } }: { review: CallReview }): Html {
  const title = tool.title ?? tool.annotations?.title;
  return (
    <dl class="changes tool-facts">
      <dt>{t('Server')}</dt>
      <dd>
        <a href={pathOfServer(call.input.server)}>
          <Untrusted text={call.input.server} />
        </a>
      </dd>
      <dt>{t('Tool')}</dt>
      <dd>
        <code>
          <Untrusted text={tool.name} />
        </code>{' '}
        {title && <Untrusted text={title} />}{' '}
        {tool.annotations?.destructiveHint === true && <span class="badge rejected">{t('may destroy data')}</span>}
      </dd>
      <dt>{t('The server says')}</dt>
      <dd>{tool.description ? <Untrusted text={tool.description} /> : t('It gives no description.')}</dd>
    </dl>
  );
}

function EarlierRun({ earlier }: Required<Pick<CallReview, 'earlier'>>): Html {
  const time = (
    <a href={adminPaths.review(earlier.id)}>
      <Time at={earlier.decided_at ?? ''} />
    </a>
  );
  return (
    <Notice kind="caution">
      {tx('The same call was approved before, on {time}. This one would run it again.', { time })}{' '}
      <StateBadge approval={earlier} />
    </Notice>
  );
}

export function callView(gateway: Gateway): RequestView {
  return {
    async show(page) {
      const review = await reviewCall(gateway, page.c.var.person, page.approval.id);
      const { call, tool, obstacle, cautions, earlier } = review;
      const given = call.input.arguments;
      const content = [
        <Arguments review={review} />,
        <section>
          <h2>{t('About this tool')}</h2>
          <ToolFacts review={review} />
        </section>,
        <Comments page={page} threads={page.threads} />,
      ];
      if (call.approval.state !== 'pending')
        return { body: [<CallOutcome review={review} />, <UnsentText page={page} />, content] };
      const { properties } = tool.inputSchema;
      const undeclared = properties ? Object.keys(given).filter((name) => !Object.hasOwn(properties, name)) : [];
      const body = (
        <DecisionForm page={page} isReady={!obstacle}>
          <Notices kind="problem" messages={obstacle ? [obstacle] : []} />
          <Notices kind="caution" messages={cautions} />
          {earlier && <EarlierRun earlier={earlier} />}
          <CallConcerns given={given} undeclared={undeclared} />
          {content}
        </DecisionForm>
      );
      return { body };
    },
    awaitOutcome: (c, { id }) => awaitAnswer(gateway, c.var.person, id),
    async retry(c, { id }) {
      const act = (await readForm(c))('give_up') ? giveUpCall : retryCall;
      await act(gateway, c.var.person, id);
    },
  };
}
