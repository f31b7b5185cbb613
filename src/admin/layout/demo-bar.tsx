import type { Admin } from '../../accounts/people/admins.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import type { Demo } from './context.ts';
import { Action } from './controls.tsx';

export async function demoBar(demo: Demo, admin: Admin): Promise<Html> {
  const others = (await demo.readPeople()).filter(({ id, disabled_at }) => id !== admin.id && !disabled_at);
  return (
    <aside class="notice actions" aria-label={t('Demo')} data-demo>
      <span>
        {t('This is a demo. You are {name} ({role}).', { name: admin.name, role: t(admin.role) })}{' '}
        <a href={demo.guidePath} target="_blank" rel="noopener">
          {t('What to try')}
        </a>
      </span>
      {others.map(({ email, name, role }) => (
        <Action to="/admin/demo/switch" fields={[['email', email]]}>
          {t('Switch to {name} ({role})', { name, role: t(role) })}
        </Action>
      ))}
    </aside>
  );
}
