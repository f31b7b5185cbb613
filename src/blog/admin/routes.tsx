import { Hono, type MiddlewareHandler } from 'hono';
import { Refusal } from '../../base/refusal.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { isOwnOrigin } from '../../guard/http/origin.ts';
import { logOf } from '../../guard/http/request-log.ts';
import type { Blog } from '../core/blog.ts';
import type { OAuthServer } from '../core/people-only/oauth.ts';
import type { Sessions } from '../core/people-only/sessions.ts';
import { CardPage } from '../views/document.tsx';
import { failureOf, noSuchPage } from '../views/failure.ts';
import { limitBody } from '../views/form-body.ts';
import { defaultHeaders, PRIVATE_HEADERS } from '../views/headers.ts';
import { inBrowserLanguage, t } from '../views/language.ts';
import { accountRoutes } from './account.tsx';
import { adminRoutes } from './admins.tsx';
import { approvalRoutes } from './approvals.tsx';
import { showArticles } from './article-list.tsx';
import { auditRoutes } from './audit.tsx';
import { connectRoutes } from './connect.tsx';
import { consentRoutes } from './consent.tsx';
import { editorRoutes } from './editor.tsx';
import { imageRoutes } from './images.tsx';
import { newAdminRoutes } from './new-admin.tsx';
import { publishingRoutes } from './publishing.tsx';
import { type SignedIn, seeOther } from './request.ts';
import { settingsRoutes } from './settings.tsx';
import { signInRoutes, throttleSignIn } from './sign-in.tsx';
import { tokenRoutes } from './tokens.tsx';
import { topicRoutes } from './topics.tsx';
import { trashRoutes } from './trash.tsx';

// The longest body and the largest image, together.
const MAX_FORM_MB = 16;

export function adminSite(
  blog: Blog,
  web: WebOptions,
  sessions: Sessions,
  oauth: OAuthServer | undefined,
): Hono<SignedIn> {
  // Browsers name the origin of every form that they post, and a page can't forge it.
  const refuseCrossSite: MiddlewareHandler = async (c, next) => {
    if (!['GET', 'HEAD'].includes(c.req.method) && !isOwnOrigin(c.req.raw, web.publicUrl)) {
      throw new Refusal(`This form was not sent from ${web.publicUrl.origin}, so it was ignored.`, 'forbidden');
    }
    await next();
  };

  const requireSignIn: MiddlewareHandler<SignedIn> = async (c, next) => {
    const admin = await sessions.adminOf(c.req.raw.headers);
    if (!admin) {
      // A form's address may not be a page, so its sender goes back to the page that held it.
      const wanted = URL.parse(c.req.method === 'GET' ? c.req.url : (c.req.header('referer') ?? ''));
      return seeOther(
        c,
        `/admin/sign-in?${new URLSearchParams({ next: wanted ? wanted.pathname + wanted.search : '' })}`,
      );
    }
    c.set('blog', blog);
    c.set('admin', admin);
    c.set('person', { kind: 'person', adminId: admin.id });
    c.set('origin', web.publicUrl.origin);
    await next();
  };

  const signIn = throttleSignIn(sessions, web);
  return new Hono<SignedIn>()
    .use(defaultHeaders(PRIVATE_HEADERS), inBrowserLanguage)
    .use(refuseCrossSite)
    .route('/', signInRoutes(sessions, signIn))
    .route('/', newAdminRoutes(blog, sessions, signIn))
    .use(requireSignIn)
    .use(limitBody(MAX_FORM_MB * 2 ** 20, () => new Refusal(`A form may be at most ${MAX_FORM_MB} MB.`, 'too_large')))
    .on('GET', ['/', '/articles'], showArticles)
    .route('/articles', editorRoutes)
    .route('/articles', publishingRoutes)
    .route('/approvals', approvalRoutes)
    .route('/authorize', oauth ? consentRoutes(oauth) : new Hono<SignedIn>())
    .route('/connect', connectRoutes(!!oauth))
    .route('/tokens', tokenRoutes)
    .route('/images', imageRoutes)
    .route('/topics', topicRoutes)
    .route('/admins', adminRoutes)
    .route('/audit', auditRoutes)
    .route('/account', accountRoutes(sessions, web))
    .route('/trash', trashRoutes)
    .route('/settings', settingsRoutes)
    .all('*', () => {
      throw noSuchPage();
    })
    .onError((error, c) => {
      const { status, title, message } = failureOf(error, logOf(c, web.log));
      if (c.req.header('accept') === 'application/json') return c.json({ error: message }, status);
      return c.html(
        <CardPage title={title}>
          <p role="alert">{message}</p>
          <p>
            <a href="/admin">{t('Go to the admin site')}</a>
          </p>
        </CardPage>,
        status,
      );
    });
}
