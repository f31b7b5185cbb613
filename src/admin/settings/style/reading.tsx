import { may } from '../../../audit/permissions.ts';
import { getStyle } from '../../../blog/style/style.ts';
import type { Html } from '../../../web/document.tsx';
import { type Phrase, t } from '../../../web/language.ts';
import type { AdminContext } from '../../layout/context.ts';
import { page } from '../../layout/page.tsx';
import { Heading, Untrusted } from '../../layout/parts.tsx';

export const PURPOSE: Phrase =
  'AI apps read the rules and terms before they write. Each save is checked against the terms. A finding never blocks anything.';

export const JAPANESE_CHECKS: Phrase =
  'Half-width katakana, full-width letters and digits, doubled punctuation and particles, unclosed brackets, invisible characters, サーバ beside サーバー, and words such as 出来る that are usually in kana.';

export function StyleText({ text }: { text: string }): Html {
  return (
    <p class="style-text">
      <Untrusted text={text} />
    </p>
  );
}

/** For all who write, since only an owner may open the form. */
export async function showStyle(c: AdminContext): Promise<Response> {
  const { rules, terms, checksJapanese } = await getStyle(c.var.blog, c.var.person);
  return page(
    c,
    t('House style'),
    <>
      <Heading
        end={may(c.var.person, 'settings.manage') && <a href="/admin/settings/style">{t('Change the house style')}</a>}
      >
        {t('House style')}
      </Heading>
      <p class="quiet">{t(PURPOSE)}</p>
      <h2>{t('The team’s rules')}</h2>
      {rules ? <StyleText text={rules} /> : <p>{t('There are no rules yet. An owner can write them.')}</p>}
      <h2>{t('Japanese checks')}</h2>
      <p>{t(checksJapanese ? JAPANESE_CHECKS : 'They are switched off.')}</p>
      <h2>{t('Terms')}</h2>
      {terms ? <StyleText text={terms} /> : <p>{t('There are no terms yet.')}</p>}
    </>,
  );
}
