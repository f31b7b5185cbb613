import { rename } from '../../blog/publishing/public-name.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import type { AdminContext } from '../layout/context.ts';
import { readForm } from '../layout/context.ts';
import { IgnoreEnter, InputField, Submit } from '../layout/controls.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

export function PublicNameForm({ c }: { c: AdminContext }): Html {
  return (
    <form method="post" action="/admin/account" class="card stack narrow">
      <IgnoreEnter />
      <InputField
        label="Name"
        hint={t('Readers see it on your articles.')}
        name="name"
        value={c.var.admin.name}
        required
      />
      <Submit label="Save" />
    </form>
  );
}

export async function saveName(c: AdminContext): Promise<Response> {
  await rename(c.var.blog, c.var.person, (await readForm(c))('name'));
  return redirectWithNotice(c, '/admin/account', 'saved');
}
