import type { RenameInput } from '../../blog/publishing/public-name.ts';
import { getPendingRename, rename } from '../../blog/publishing/public-name.ts';
import { getPublishingOptions } from '../../blog/publishing/route.ts';
import type { Html } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { plainView } from '../approvals/input-view.tsx';
import type { RequestView } from '../approvals/request-view.ts';
import type { AdminContext } from '../layout/context.ts';
import { readForm, servesBlog } from '../layout/context.ts';
import { IgnoreEnter, InputField, Submit } from '../layout/controls.tsx';
import { Untrusted } from '../layout/parts.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

export function nameHint(hasBlog: boolean): string {
  return t(hasBlog ? 'Readers see it on your articles.' : 'Others see it on your requests and stamps.');
}

export async function PublicNameForm({ c }: { c: AdminContext }): Promise<Awaited<Html>> {
  const { blog, person, admin } = c.var;
  const { canPublish } = await getPublishingOptions(blog, person);
  const pending = await getPendingRename(blog, person);
  const needsApproval = servesBlog(c)
    ? 'Readers see it on your articles, so a new one has to be approved.'
    : 'Others see it on your requests and stamps. A new one has to be approved.';
  const hint = canPublish ? nameHint(servesBlog(c)) : t(needsApproval);
  return (
    <form method="post" action="/admin/account" class="card stack narrow">
      <IgnoreEnter />
      <InputField label="Name" hint={hint} name="name" value={admin.name} required />
      {pending && (
        <a href={adminPaths.review(pending.id)}>
          {tx('Waiting for approval: {title}', { title: <Untrusted text={pending.title} /> })}
        </a>
      )}
      <Submit label={canPublish ? 'Save' : 'Ask for review'} />
    </form>
  );
}

export async function saveName(c: AdminContext): Promise<Response> {
  const request = await rename(c.var.blog, c.var.person, (await readForm(c))('name'));
  return redirectWithNotice(c, '/admin/account', request ? 'asked' : 'saved');
}

export function renameView(hasBlog: boolean): RequestView {
  const consequence = hasBlog
    ? 'Once it is approved, readers see this name on every article by {email}: {name}'
    : 'Once it is approved, {email} has this name: {name}';
  return plainView(({ input, admin_email }) => (
    <p class="consequence">
      {tx(consequence, {
        email: admin_email,
        name: (
          <strong>
            <Untrusted text={(input as RenameInput).name} />
          </strong>
        ),
      })}
    </p>
  ));
}
