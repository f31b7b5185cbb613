import type { Child } from 'hono/jsx';
import { revealInvisibles } from '../../base/invisible.ts';
import { languageOf } from '../views/article.tsx';
import { type Html, Notice } from '../views/document.tsx';
import { type Phrase, t, translated, tx } from '../views/language.ts';

/** A button that posts by itself. */
export function Action(props: {
  to: string;
  look?: 'primary' | 'danger' | 'plain';
  fields?: [name: string, value: string | number][];
  confirm?: Phrase;
  children: Child;
}): Html {
  return (
    <form method="post" action={props.to} data-confirm={props.confirm && t(props.confirm)}>
      {props.fields?.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      <button type="submit" class={props.look}>
        {props.children}
      </button>
    </form>
  );
}

export function Field({ label, hint, children }: { label: Phrase; hint?: Child; children: Child }): Html {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children. */}
      <label>
        {t(label)}
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

export function Submit({ label, isPlain }: { label: Phrase; isPlain?: boolean }): Html {
  return (
    <button type="submit" class={isPlain ? undefined : 'primary'}>
      {t(label)}
    </button>
  );
}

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

export function Who({ admin, token }: { admin: string; token: string | null }): Html {
  const name = <Untrusted text={admin} />;
  return (
    <>{token === null ? name : tx('{name} through the token “{token}”', { name, token: <Untrusted text={token} /> })}</>
  );
}

export function Notices({ kind, messages }: { kind: 'problem' | 'caution'; messages: string[] }): Html {
  return (
    <>
      {messages.map((message) => (
        <Notice kind={kind}>{revealInvisibles(translated(message))}</Notice>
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
