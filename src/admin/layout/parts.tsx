import type { Child } from 'hono/jsx';
import { revealInvisibles } from '../../base/invisible.ts';
import type { Message } from '../../base/message.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { languageOf, type Phrase, t, translate, tx } from '../../web/language.ts';

export function Heading({ children, end }: { children: Child; end?: Child }): Html {
  return (
    <div class="heading">
      <h1>{children}</h1>
      {end}
    </div>
  );
}

/** Text that an agent may have chosen. It can neither hide characters nor turn the words around it. */
export function Untrusted({ text }: { text: string }): Html {
  return <bdi lang={languageOf(text)}>{revealInvisibles(text)}</bdi>;
}

export function Badge({ state }: { state: Phrase }): Html {
  return <span class={`badge ${state}`}>{t(state)}</span>;
}

/** In UTC, until the page's script puts it in the browser's time zone. */
export function Time({ at }: { at: string }): Html {
  return (
    <time datetime={at} data-local>
      {at.slice(0, 16).replace('T', ' ')} UTC
    </time>
  );
}

/** Two admins can have one name, so give the email wherever it matters who it was. */
export function Who({ admin, token, email }: { admin: string; token: string | null; email?: string | null }): Html {
  const name = <Untrusted text={admin} />;
  return (
    <>
      {token === null ? name : tx('{name} through the token “{token}”', { name, token: <Untrusted text={token} /> })}
      {email && ` · ${email}`}
    </>
  );
}

export function Tabs({
  label,
  tabs,
}: {
  label: Phrase;
  tabs: { href: string; isCurrent: boolean; text: Child }[];
}): Html {
  return (
    <nav class="tabs" aria-label={t(label)}>
      {tabs.map(({ href, isCurrent, text }) => (
        <a href={href} aria-current={isCurrent ? 'page' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

export function Notices({ kind, messages }: { kind: 'problem' | 'caution'; messages: Message[] }): Html {
  return (
    <>
      {messages.map((message) => (
        <Notice kind={kind}>{revealInvisibles(translate(message))}</Notice>
      ))}
    </>
  );
}

export function Copyable({ label, text }: { label: Child; text: string }): Html {
  return (
    <div class="copyable">
      <p>{label}</p>
      <pre>
        <code>{text}</code>
      </pre>
      <button type="button" data-copy={t('Copied')} hidden>
        {t('Copy')}
      </button>
    </div>
  );
}

export function Row({ children, detail, end }: { children: Child; detail?: Child; end?: Child }): Html {
  return (
    <li>
      <div>
        <div class="row-title">{children}</div>
        {detail && <small>{detail}</small>}
      </div>
      {end && <div class="actions">{end}</div>}
    </li>
  );
}

export function Rows({ empty, children }: { empty?: Child; children: Child }): Html {
  // JSX hands over a list of one as its item, and an empty list as nothing.
  if ([children ?? []].flat().length) return <ul class="rows">{children}</ul>;
  return <>{empty && <p class="empty">{empty}</p>}</>;
}

export function NextPage(props: { cursor: string | null; name?: string; query?: Record<string, string> }): Html {
  const { cursor, name = 'cursor', query } = props;
  return (
    <>
      {cursor && (
        <p class="pager">
          <a rel="next" href={`?${new URLSearchParams({ ...query, [name]: cursor })}`}>
            {t('More →')}
          </a>
        </p>
      )}
    </>
  );
}
