import { Hono } from 'hono';
import {
  type AccessRequest,
  answerAccessRequest,
  RefusedRequest,
  readAccessRequest,
} from '../../accounts/oauth/consent.ts';
import type { OAuthServer } from '../../accounts/oauth/server.ts';
import { sha256 } from '../../base/secrets.ts';
import { CardPage, type Html, Notice } from '../../web/document.tsx';
import { contentSecurityPolicy } from '../../web/headers.ts';
import { t, tx } from '../../web/language.ts';
import { type AdminContext, readForm, type SignedIn, seeOther } from '../layout/context.ts';
import { readFormKey } from '../layout/form-key.tsx';
import { Notices, Untrusted } from '../layout/parts.tsx';
import { ENDPOINT_WORDS } from './endpoint-words.ts';

function isOnThisComputer({ protocol }: URL): boolean {
  // Plain HTTP is taken only for loopback, and any other scheme opens an installed app.
  return protocol !== 'https:';
}

export function destinationOf(redirect: URL): string {
  return /^https?:$/.test(redirect.protocol) ? redirect.host : `${redirect.protocol}//${redirect.host}`;
}

function ConsentPage({ request, email, formKey }: { request: AccessRequest; email: string; formKey: string }): Html {
  const { name, publishedBy, redirect, endpoint, scope } = request;
  const words = ENDPOINT_WORDS[endpoint].consent;
  const app = (
    <strong>
      <Untrusted text={name} />
    </strong>
  );
  return (
    <CardPage title={t('Connect an app')} hasScript>
      <p>
        {tx(words.asks, { app, email })}{' '}
        <span class="quiet">
          {publishedBy
            ? tx('Its name is published by {host}.', { host: <strong>{publishedBy}</strong> })
            : t('The app chose this name itself.')}
        </span>
      </p>
      <p>{tx('Access goes to {host}.', { host: <strong>{destinationOf(redirect)}</strong> })}</p>
      <Notice kind="caution">
        {isOnThisComputer(redirect) && t('That is a program on this computer, and any program can use that name.')}{' '}
        {t('Go on only if you have just started this from that app.')}
      </Notice>
      <form method="post" class="stack">
        <input type="hidden" name="form_key" value={formKey} />
        <fieldset class="choices">
          <legend>{t('It may')}</legend>
          {scope === 'write' && (
            <label>
              <input type="radio" name="scope" value="write" checked /> {t(words.scopes.write)}
            </label>
          )}
          <label>
            <input type="radio" name="scope" value="read" checked={scope === 'read'} /> {t(words.scopes.read)}
          </label>
          <small>{t(words.limit)}</small>
        </fieldset>
        <div class="pair">
          <button type="submit" name="answer" value="deny">
            {t('Deny')}
          </button>
          <button type="submit" name="answer" value="allow" class="primary">
            {t('Allow')}
          </button>
        </div>
      </form>
    </CardPage>
  );
}

async function askOrAnswer(c: AdminContext, server: OAuthServer): Promise<Response> {
  const cookie = c.req.header('cookie') ?? '';
  const query = new URL(c.req.url).searchParams;
  const request = await readAccessRequest(server, c.var.person, query, cookie);
  if (c.req.method !== 'POST') {
    c.header('Content-Security-Policy', contentSecurityPolicy({ scripts: true, formLeadsAway: true }));
    // Not random, since Back loads this page anew for the same request.
    const formKey = sha256(query.toString());
    return c.html(<ConsentPage request={request} email={c.var.admin.email} formKey={formKey} />);
  }
  const field = await readForm(c);
  const chosen = field('scope') === 'write' ? 'write' : 'read';
  const scope = field('answer') === 'allow' ? chosen : undefined;
  const answer = { request, cookie, scope, formKey: await readFormKey(c) } as const;
  return seeOther(c, (await answerAccessRequest(server, c.var.person, answer)).href);
}

/** OAuth's authorization endpoint. It is behind the sign-in, so no stranger gets as far as a redirect. */
export function consentRoutes(server: OAuthServer): Hono<SignedIn> {
  return new Hono<SignedIn>().on(['GET', 'POST'], '/', async (c) => {
    try {
      return await askOrAnswer(c, server);
    } catch (error) {
      if (!(error instanceof RefusedRequest)) throw error;
      // A link and not a redirect, since anyone can register an address.
      return c.html(
        <CardPage title={t('That did not work')}>
          <Notices kind="problem" messages={[error.reason]} />
          <a href={error.answer.href}>{t('Go back to {host}', { host: destinationOf(error.answer) })}</a>
        </CardPage>,
        400,
      );
    }
  });
}
