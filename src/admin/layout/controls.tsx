import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Html } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { t } from '../../web/language.ts';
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
