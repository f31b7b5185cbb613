import type { Locale } from '../../blog/settings/site.ts';
import type { Html } from '../../web/document.tsx';
import { SelectField } from '../layout/controls.tsx';
import { typedValue } from '../layout/refused-form.tsx';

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
