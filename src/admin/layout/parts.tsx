import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { revealInvisibles } from '../../base/invisible.ts';
import type { Revision } from '../../blog/articles/articles.ts';
import { languageOf } from '../../blog/site/article-view.tsx';
import { type Html, Notice } from '../../web/document.tsx';
import { type Phrase, t, translated, tx } from '../../web/language.ts';
import { FormKey } from './form-key.tsx';
import { control, FieldProblem, keptInput, typedValue } from './refused-form.tsx';

/** A button that posts by itself. */
export function Action(props: {
  to: string;
  look?: 'primary' | 'danger' | 'plain';
  fields?: [name: string, value: string | number][];
  confirm?: Phrase;
  /** For an action that makes something new each time. */
  hasKey?: boolean;
  children: Child;
}): Html {
  return (
    <form method="post" action={props.to} data-confirm={props.confirm && t(props.confirm)}>
      {props.hasKey && <FormKey />}
      {props.fields?.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      <button type="submit" class={props.look}>
        {props.children}
      </button>
    </form>
  );
}

/** With its control's `name`, it shows the refusal of that control. */
export function Field({
  label,
  name,
  hint,
  children,
}: {
  label: Phrase;
  name?: string;
  hint?: Child;
  children: Child;
}): Html {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children. */}
      <label>
        {t(label)}
        {children}
      </label>
      {name && <FieldProblem name={name} />}
      {hint && <small>{hint}</small>}
    </div>
  );
}

type InputFieldProps = JSX.IntrinsicElements['input'] & { label: Phrase; name: string; value?: string; hint?: Child };

/** After a refusal it holds what was typed, unless that is a password. */
export function InputField({ label, name, value, hint, ...attributes }: InputFieldProps): Html {
  return (
    <Field label={label} name={name} hint={hint}>
      <input {...attributes} {...(attributes.type === 'password' ? control(name) : keptInput(name, value))} />
    </Field>
  );
}

export function SelectField(props: {
  label: Phrase;
  name: string;
  value?: string;
  options: [value: string, text: string][];
}): Html {
  const { label, name, value, options } = props;
  const chosen = typedValue(name) ?? value;
  return (
    <Field label={label} name={name}>
      <select {...control(name)}>
        {options.map(([option, text]) => (
          <option
            value={option === text ? undefined : option}
            selected={option === chosen && option !== options[0]?.[0]}
          >
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** First in a form, it keeps Enter from sending it: people often press that once more after a Japanese conversion. */
export function IgnoreEnter({ form }: { form?: string }): Html {
  return <input type="submit" form={form} disabled hidden />;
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

export function SavedBy({ revision: { admin_name, admin_email, token_name } }: { revision: Revision }): Html {
  return <>{tx('Saved by {who}', { who: <Who admin={admin_name} token={token_name} email={admin_email} /> })}</>;
}

export function GoesLive({ number, at }: { number: number | null; at: string }): Html {
  return <>{tx('Revision {number} goes live on {time}.', { number, time: <Time at={at} /> })}</>;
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
