import type { Child } from 'hono/jsx';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { countPendingApprovals } from '../core/people-only/decisions.ts';
import type { Facts } from '../core/rendering.ts';
import { BodyAssets } from '../views/article.tsx';
import { assetUrl } from '../views/assets.ts';
import { Brand, Document } from '../views/document.tsx';
import { contentSecurityPolicy } from '../views/headers.ts';
import { Action } from './parts.tsx';
import type { AdminContext } from './request.ts';

const SECTIONS = [
  ['/admin/articles', 'Articles'],
  ['/admin/approvals', 'Approvals'],
  ['/admin/tokens', 'Tokens'],
  ['/admin/trash', 'Trash'],
  ['/admin/settings', 'Settings'],
] as const;

export async function page(
  c: AdminContext,
  title: string,
  content: Child,
  { status = 200, previews }: { status?: ContentfulStatusCode; previews?: Facts } = {},
): Promise<Response> {
  const pending = await countPendingApprovals(c.var.blog);
  const here = c.req.path === '/admin' ? '/admin/articles' : c.req.path;
  const head = (
    <>
      <link rel="stylesheet" href={assetUrl('admin.css')} />
      <script type="module" src={assetUrl('admin.js')} />
      {previews && <BodyAssets facts={previews} />}
    </>
  );
  c.header('Content-Security-Policy', contentSecurityPolicy({ ...previews, scripts: true }));
  return c.html(
    <Document title={title} head={head}>
      <header class="masthead">
        <div class="column wide bar">
          <Brand href="/admin" />
          <nav aria-label="Admin">
            {SECTIONS.map(([path, label]) => (
              <a href={path} aria-current={here.startsWith(path) ? 'page' : undefined}>
                {label}
                {label === 'Approvals' && pending > 0 && <span class="count">{pending}</span>}
              </a>
            ))}
          </nav>
          <div class="account">
            <a href="/">View blog</a>
            <Action to="/admin/sign-out" look="plain">
              Sign out
            </Action>
          </div>
        </div>
      </header>
      <main class="column wide admin">{content}</main>
    </Document>,
    status,
  );
}
