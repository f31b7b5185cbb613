import type { Child } from 'hono/jsx';
import { revealInvisibles } from '../../base/invisible.ts';
import { languageOf } from '../views/article.tsx';
import { type Html, Notice } from '../views/document.tsx';

/** A button that posts by itself. */
export function Action(props: {
  to: string;
  look?: 'primary' | 'danger' | 'plain';
  fields?: [name: string, value: string | number][];
  confirm?: string;
  children: Child;
}): Html {
  return (
    <form method="post" action={props.to} data-confirm={props.confirm}>
      {props.fields?.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      <button type="submit" class={props.look}>
        {props.children}
      </button>
    </form>
  );
}

/** Text that an agent may have chosen. It can neither hide characters nor turn the words around it. */
export function Untrusted({ text }: { text: string }): Html {
  return <bdi lang={languageOf(text)}>{revealInvisibles(text)}</bdi>;
}

export function Badge({ state }: { state: string }): Html {
  return <span class={`badge ${state}`}>{state}</span>;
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
  return (
    <>
      <bdi>{admin}</bdi>
      {token !== null && (
        <>
          {' '}
          through the token “<bdi>{token}</bdi>”
        </>
      )}
    </>
  );
}

export function Notices({ kind, messages }: { kind: 'problem' | 'caution'; messages: string[] }): Html {
  return (
    <>
      {messages.map((message) => (
        <Notice kind={kind}>{revealInvisibles(message)}</Notice>
      ))}
    </>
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
  return [children ?? []].flat().length ? <ul class="rows">{children}</ul> : <p class="empty">{empty}</p>;
}

export function NextPage(props: { cursor: string | null; name?: string; query?: Record<string, string> }): Html {
  const { cursor, name = 'cursor', query } = props;
  return (
    <>
      {cursor && (
        <p class="pager">
          <a rel="next" href={`?${new URLSearchParams({ ...query, [name]: cursor })}`}>
            Older →
          </a>
        </p>
      )}
    </>
  );
}
