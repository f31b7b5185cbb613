import { PASSWORD_LENGTH } from '../../accounts/people/passwords.ts';
import type { Html } from '../../web/document.tsx';
import { type Phrase, t } from '../../web/language.ts';
import { InputField } from '../layout/controls.tsx';

export function EmailField({
  value,
  isFixed,
  hasFocus,
}: {
  value?: string;
  isFixed?: boolean;
  hasFocus: boolean;
}): Html {
  return (
    <InputField
      label="Email"
      type="email"
      name="email"
      value={value}
      autocomplete="username"
      required
      readonly={isFixed}
      autofocus={hasFocus}
    />
  );
}

export function NewPasswordField({ label }: { label: Phrase }): Html {
  const { min, max } = PASSWORD_LENGTH;
  return (
    <InputField
      label={label}
      hint={t('At least {min} characters.', { min })}
      type="password"
      name="password"
      autocomplete="new-password"
      minlength={min}
      maxlength={max}
      required
    />
  );
}
