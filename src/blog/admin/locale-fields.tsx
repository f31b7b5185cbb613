import type { Locale } from '../core/people-only/settings.ts';
import type { Html } from '../views/document.tsx';
import { SelectField } from './parts.tsx';
import { typedValue } from './refused-form.tsx';

export function LocaleFields({ language, timeZone }: Locale): Html {
  const zones = new Set([typedValue('timeZone') ?? timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <>
      <SelectField
        label="Language of the public site"
        name="language"
        value={language}
        options={[
          ['en', 'English'],
          ['ja', '日本語'],
        ]}
      />
      <SelectField label="Time zone" name="timeZone" options={[...zones].map((zone) => [zone, zone])} />
    </>
  );
}
