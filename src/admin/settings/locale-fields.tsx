import type { Locale } from '../../blog/settings/site.ts';
import type { Html } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { SelectField } from '../layout/controls.tsx';
import { typedValue } from '../layout/refused-form.tsx';

function LanguageField({ label, language }: { label: Phrase; language: string }): Html {
  return (
    <SelectField
      label={label}
      name="language"
      value={language}
      options={[
        ['en', 'English'],
        ['ja', '日本語'],
      ]}
    />
  );
}

export function LocaleFields({ language, timeZone }: Locale): Html {
  const zones = new Set([typedValue('timeZone') ?? timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <>
      <LanguageField label="Language of the public site" language={language} />
      <SelectField label="Time zone" name="timeZone" options={[...zones].map((zone) => [zone, zone])} />
    </>
  );
}

/** Without the blog, only the webhook's messages use the language, and nothing uses the time zone. */
export function NotificationLanguageField({ language }: Locale): Html {
  return <LanguageField label="Language of notifications" language={language} />;
}
