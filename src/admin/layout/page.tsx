import type { Child } from 'hono/jsx';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { getStorageKey } from '../../accounts/storage-key.ts';
import type { Endpoint } from '../../accounts/tokens/endpoints.ts';
import type { Inbox } from '../../approvals/inbox.ts';
import { getInbox, queueOf } from '../../approvals/inbox.ts';
import type { Permission } from '../../audit/permissions.ts';
import { may } from '../../audit/permissions.ts';
import type { Facts } from '../../blog/markdown/facts.ts';
import { getRoute } from '../../blog/publishing/route.ts';
import { BodyAssets } from '../../blog/site/article-view.tsx';
import { assetUrl } from '../../web/assets.ts';
import { Brand, Document, type Html, Notice } from '../../web/document.tsx';
import { contentSecurityPolicy } from '../../web/headers.ts';
import { type Phrase, t, translate } from '../../web/language.ts';
import { type AdminContext, servesBlog } from './context.ts';
import { Action } from './controls.tsx';
import { demoBar } from './demo-bar.tsx';
import { refusedStatus, withRefusal } from './refused-form.tsx';
import { SuccessNotice } from './success-notice.tsx';

const SECTIONS: { path: string; label: Phrase; needs?: Permission; unless?: Permission; endpoint?: Endpoint }[] = [
  { path: '/admin/articles', label: 'Articles', endpoint: 'blog' },
  { path: '/admin/approvals', label: 'Approvals' },
  { path: '/admin/servers', label: 'Servers', endpoint: 'gateway' },
  { path: '/admin/images', label: 'Images', endpoint: 'blog' },
  { path: '/admin/topics', label: 'Topics', endpoint: 'blog' },
  { path: '/admin/style', label: 'House style', unless: 'settings.manage', endpoint: 'blog' },
  { path: '/admin/views', label: 'Views', endpoint: 'blog' },
  { path: '/admin/trash', label: 'Trash', needs: 'trash.manage', endpoint: 'blog' },
  { path: '/admin/connect', label: 'Connect' },
  { path: '/admin/tokens', label: 'Tokens' },
  { path: '/admin/admins', label: 'People', needs: 'people.manage' },
  { path: '/admin/audit', label: 'Audit log', needs: 'audit.read' },
  { path: '/admin/settings/route', label: 'Route', needs: 'routes.manage', endpoint: 'blog' },
  { path: '/admin/settings/style', label: 'House style', needs: 'settings.manage', endpoint: 'blog' },
  { path: '/admin/settings/look', label: 'Look', needs: 'settings.manage', endpoint: 'blog' },
  { path: '/admin/settings/redirects', label: 'Redirects', needs: 'settings.manage', endpoint: 'blog' },
  { path: '/admin/settings', label: 'Settings', needs: 'settings.manage' },
];

export interface PageOptions {
  status?: ContentfulStatusCode;
  /** Of the body that the page shows. */
  previews?: Facts;
  hasEditor?: boolean;
  framesOwnPage?: boolean;
  /** For a page that has read it already. */
  inbox?: Inbox;
}

/** Shown by the script that puts a form's text back after a sign-in. */
function NotSentNotice(): Html {
  return (
    <div class="notice caution" role="status" data-not-sent hidden>
      {t('Your sign-in had ended, so nothing was sent. Check the form, and send it again.')}
    </div>
  );
}

/** An owner hears of a broken route everywhere, and of a lesser problem on the pages that can put it right. */
async function routeWarning(c: AdminContext, section: string | undefined): Promise<Child> {
  if (!servesBlog(c) || !may(c.var.person, 'routes.manage')) return undefined;
  const { warning, isBroken } = await getRoute(c.var.blog, c.var.person);
  const isRoutePage = section === '/admin/settings/route';
  if (!warning || !(isBroken || isRoutePage || section === '/admin/admins')) return undefined;
  return (
    <Notice kind={isBroken ? 'problem' : 'caution'}>
      {translate(warning)} {!isRoutePage && <a href="/admin/settings/route">{t('Change the route')}</a>}
    </Notice>
  );
}

export async function page(
  c: AdminContext,
  title: string,
  content: Child,
  { status = refusedStatus() ?? 200, previews, hasEditor, framesOwnPage, inbox }: PageOptions = {},
): Promise<Response> {
  const ownInbox = inbox ?? (await getInbox(c.var.approvals, c.var.person));
  const pending = queueOf(ownInbox).length + ownInbox.returned.length;
  const here = c.req.path === '/admin' ? '/admin/articles' : c.req.path;
  const served = SECTIONS.filter(({ endpoint }) => !endpoint || c.var.endpoints.includes(endpoint));
  const sections = served
    .filter(({ needs }) => !needs || may(c.var.person, needs))
    .filter(({ unless }) => !unless || !may(c.var.person, unless));
  const section = sections.find(({ path }) => here.startsWith(path))?.path;
  const head = (
    <>
      <meta name="storage-key" content={await getStorageKey(c.var.accounts, c.var.person)} />
      {/* Before the first paint, since it guards against a click that is already under way. */}
      <script type="module" src={assetUrl('admin.js')} blocking="render" />
      {(previews || hasEditor) && <link rel="stylesheet" href={assetUrl('preview.css')} />}
      {previews && <BodyAssets facts={previews} />}
      {hasEditor && <link rel="stylesheet" href={assetUrl('math.css')} />}
      {hasEditor && <script type="module" src={assetUrl('editor.js')} />}
    </>
  );
  const needs = hasEditor ? { hasMath: true, hasDiagram: true, hasEmbed: true } : previews;
  c.header('Content-Security-Policy', contentSecurityPolicy({ ...needs, framesOwnPage, scripts: true }));
  return c.html(
    <Document stylesheet="admin.css" title={title} head={head}>
      <div class="shell">
        <header class="side">
          <Brand href="/admin" />
          <nav aria-label={t('Admin site')}>
            {sections.map(({ path, label }) => (
              <a href={path} aria-current={path === section ? 'page' : undefined}>
                {t(label)}
                {label === 'Approvals' && pending > 0 && <span class="count">{pending}</span>}
              </a>
            ))}
          </nav>
          <div class="account">
            {servesBlog(c) && <a href="/">{t('View blog')}</a>}
            <a href="/admin/account">{t('Account')}</a>
            <Action to="/admin/sign-out" look="plain">
              {t('Sign out')}
            </Action>
          </div>
        </header>
        <main class={hasEditor || framesOwnPage ? 'admin roomy' : 'admin'}>
          {c.var.demo && (await demoBar(c.var.demo, c.var.admin))}
          {c.var.gatewayWarning()}
          <NotSentNotice />
          <SuccessNotice c={c} />
          {await routeWarning(c, section)}
          {await withRefusal(content)}
        </main>
      </div>
    </Document>,
    status,
  );
}
