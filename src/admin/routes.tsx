import { type Context, Hono, type MiddlewareHandler } from 'hono';
import type { Child } from 'hono/jsx';
import type { OAuthServer } from '../accounts/oauth/server.ts';
import type { Sessions } from '../accounts/sessions.ts';
import { personFor } from '../accounts/sessions.ts';
import type { Endpoint } from '../accounts/tokens/endpoints.ts';
import { Refusal } from '../base/refusal.ts';
import type { Blog } from '../blog/blog.ts';
import type { WebOptions } from '../guard/http/options.ts';
import { isOwnOrigin } from '../guard/http/origin.ts';
import { logOf } from '../guard/http/request-log.ts';
import { CardPage } from '../web/document.tsx';
import { failureOf, noSuchPage } from '../web/failure.ts';
import { limitBody } from '../web/form-body.ts';
import { defaultHeaders, PRIVATE_HEADERS } from '../web/headers.ts';
import { inBrowserLanguage, t } from '../web/language.ts';
import { accountRoutes } from './accounts/account.tsx';
import { adminRoutes } from './accounts/admins.tsx';
import { companySignInRoutes } from './accounts/company-sign-in.ts';
import { connectRoutes } from './accounts/connect.tsx';
import { consentRoutes } from './accounts/consent.tsx';
import { newAdminRoutes } from './accounts/new-admin.tsx';
import { PROFILE_VIEW } from './accounts/profile-request.tsx';
import { renameView } from './accounts/public-name.tsx';
import { resetPasswordRoutes } from './accounts/reset-password.tsx';
import { signInRoutes, throttleSignIn } from './accounts/sign-in.tsx';
import { signInLinkRoutes } from './accounts/sign-in-link.tsx';
import { tokenRoutes } from './accounts/tokens.tsx';
import type { RequestViews } from './approvals/request-view.ts';
import { approvalRoutes } from './approvals/routes.ts';
import { BATCH_VIEW } from './articles/batches/request-view.tsx';
import { correctionRoutes } from './articles/corrections/page.tsx';
import { CORRECTION_VIEW } from './articles/corrections/request-view.tsx';
import { editorRoutes } from './articles/editor/routes.tsx';
import { imageRoutes } from './articles/images.tsx';
import { showArticles } from './articles/list.tsx';
import { ARTICLE_REQUEST_VIEWS } from './articles/review/request-view.tsx';
import { revisionRoutes } from './articles/revision-page.tsx';
import { topicRoutes } from './articles/topics.tsx';
import { trashRoutes } from './articles/trash.tsx';
import { demoLinkRoutes, demoSwitchRoutes } from './demo.ts';
import { type Demo, requires, type SignedIn, seeOther } from './layout/context.ts';
import { auditRoutes } from './settings/audit-log.tsx';
import { languageRoutes } from './settings/language.tsx';
import { settingsRoutes } from './settings/settings.tsx';
import { showStyle } from './settings/style/reading.tsx';
import { viewRoutes } from './views/page.tsx';

// The longest body and the largest image, together.
const MAX_FORM_MB = 16;

const blogPages = new Hono<SignedIn>()
  .use('/trash/*', requires('trash.manage'))
  .on('GET', ['/', '/articles'], showArticles)
  .route('/articles', editorRoutes)
  .route('/articles', revisionRoutes)
  .route('/articles', correctionRoutes)
  .route('/images', imageRoutes)
  .route('/topics', topicRoutes)
  .get('/style', showStyle)
  .route('/views', viewRoutes)
  .route('/trash', trashRoutes)
  .route('/settings', settingsRoutes);

const pagesWithoutBlog = new Hono<SignedIn>()
  // The query may ask for a notice.
  .get('/', (c) => seeOther(c, `/admin/approvals${new URL(c.req.url).search}`))
  .route('/settings', languageRoutes);

/** What a gateway adds. It is passed in, so that a blog alone loads none of it. */
export interface GatewayPages {
  servers: Hono<SignedIn>;
  views: RequestViews;
  warning: (c: Context) => Child;
}

interface AdminOptions {
  sessions: Sessions;
  oauth?: OAuthServer;
  endpoints: Endpoint[];
  gateway?: GatewayPages;
  demo?: Demo;
}

export function adminSite(
  blog: Blog,
  web: WebOptions,
  { sessions, oauth, endpoints, gateway, demo }: AdminOptions,
): Hono<SignedIn> {
  // Browsers name the origin of every form that they post, and a page can't forge it.
  const refuseCrossSite: MiddlewareHandler = async (c, next) => {
    if (!['GET', 'HEAD'].includes(c.req.method) && !isOwnOrigin(c.req.raw, web.publicUrl)) {
      throw new Refusal('form.cross_site', { origin: web.publicUrl.origin }, 'forbidden');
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
    c.set('accounts', blog);
    c.set('approvals', blog);
    c.set('blog', blog);
    c.set('admin', admin);
    c.set('person', personFor(admin));
    c.set('origin', web.publicUrl.origin);
    c.set('endpoints', endpoints);
    c.set('demo', demo);
    c.set('gatewayWarning', () => gateway?.warning(c));
    await next();
  };

  // A sender can take minutes over a form, and a new password must end the session even then.
  const requireSignInAfterForm: MiddlewareHandler<SignedIn> = async (c, next) => {
    if (c.req.method !== 'POST') return next();
    // The route reads it again, and explains one that is unreadable.
    await c.req.formData().catch(() => undefined);
    return requireSignIn(c, next);
  };

  const hasBlog = endpoints.includes('blog');
  const views = {
    ...ARTICLE_REQUEST_VIEWS,
    publish_articles: BATCH_VIEW,
    correct: CORRECTION_VIEW,
    profile: PROFILE_VIEW,
    rename: renameView(hasBlog),
    ...gateway?.views,
  };
  const signIn = throttleSignIn(sessions, web);
  return new Hono<SignedIn>()
    .use(defaultHeaders(PRIVATE_HEADERS), inBrowserLanguage)
    .use(refuseCrossSite)
    .route('/', signInRoutes(sessions, signIn, { publicUrl: web.publicUrl, isDemo: !!demo }))
    .route('/sign-in', companySignInRoutes(blog, sessions, web))
    .route('/sign-in/link', signInLinkRoutes(blog, sessions))
    .route('/reset', resetPasswordRoutes(blog, sessions, signIn))
    .route('/', newAdminRoutes(blog, sessions, signIn, { publicUrl: web.publicUrl, hasBlog }))
    .route('/demo', demo ? demoLinkRoutes(demo, sessions) : new Hono())
    .use(requireSignIn)
    .use(
      limitBody(MAX_FORM_MB * 2 ** 20, () => new Refusal('form.too_large', { size: `${MAX_FORM_MB} MB` }, 'too_large')),
    )
    .use(requireSignInAfterForm)
    .use('/admins/*', requires('people.manage'))
    .use('/audit/*', requires('audit.read'))
    .use('/settings/*', requires('settings.manage'))
    .route('/', hasBlog ? blogPages : pagesWithoutBlog)
    .route('/approvals', approvalRoutes(views))
    .route('/servers', gateway?.servers ?? new Hono<SignedIn>())
    .route('/authorize', oauth ? consentRoutes(oauth) : new Hono<SignedIn>())
    .route('/connect', connectRoutes(!!oauth))
    .route('/tokens', tokenRoutes)
    .route('/admins', adminRoutes(sessions, hasBlog))
    .route('/audit', auditRoutes)
    .route('/account', accountRoutes(sessions, web, hasBlog))
    .route('/demo/switch', demo ? demoSwitchRoutes(demo, sessions) : new Hono<SignedIn>())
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
