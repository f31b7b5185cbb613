import type { Context, MiddlewareHandler } from 'hono';
import type { Child } from 'hono/jsx';
import type { Accounts } from '../../accounts/accounts.ts';
import type { Admin } from '../../accounts/people/admins.ts';
import type { Endpoint } from '../../accounts/tokens/endpoints.ts';
import type { Approvals } from '../../approvals/approvals.ts';
import type { Person } from '../../audit/actor.ts';
import type { Permission } from '../../audit/permissions.ts';
import { authorize } from '../../audit/permissions.ts';
import { parseId } from '../../base/paging.ts';
import type { Blog } from '../../blog/blog.ts';
import { noSuchPage } from '../../web/failure.ts';
import { readFormData } from '../../web/form-body.ts';

/** What `ringi demo` tells the admin site. */
export interface Demo {
  /** The secret of the link, which works for as long as the demo runs. */
  code: string;
  /** Its people, as they are now. The link signs in as the first who is not disabled. */
  readPeople(): Promise<[Admin, ...Admin[]]>;
  /** Of the article that says what to try. */
  guidePath: string;
}

/** What every route behind the sign-in is given. `accounts`, `approvals` and `blog` are one object under three types. */
export type SignedIn = {
  Variables: {
    accounts: Accounts;
    approvals: Approvals;
    blog: Blog;
    admin: Admin;
    person: Person;
    origin: string;
    /** Those that this server serves. `blog` is there even when the blog is not among them. */
    endpoints: Endpoint[];
    demo: Demo | undefined;
    /** Gives what a gateway puts at the top of every page. */
    gatewayWarning: () => Child;
  };
};

export type AdminContext = Context<SignedIn>;

export function servesBlog(c: AdminContext): boolean {
  return c.var.endpoints.includes('blog');
}

export function toId(text: unknown): number {
  const id = typeof text === 'string' && parseId(text);
  if (!id) throw noSuchPage();
  return id;
}

export function idParam(c: Context, name = 'id'): number {
  return toId(c.req.param(name));
}

/** The secret of a one-time link. */
export function codeOf(c: Context): string {
  return c.req.query('code') ?? '';
}

/** Gives a form's text fields by name, with "" for one that is absent. Browsers send line breaks as CRLF. */
export async function readForm(c: Context): Promise<(name: string) => string> {
  const form = await readFormData(c);
  return (name) => {
    const value = form.get(name);
    return typeof value === 'string' ? value.replaceAll('\r\n', '\n') : '';
  };
}

/** After a form, so that reloading doesn't send it again. */
export function seeOther(c: Context, path: string): Response {
  return c.redirect(path, 303);
}

export function withCookies(c: Context, cookies: string[], path: string): Response {
  for (const cookie of cookies) c.header('Set-Cookie', cookie, { append: true });
  return seeOther(c, path);
}

/** A use case checks for itself. This keeps a person from the page of a form that they could not send. */
export function requires(permission: Permission): MiddlewareHandler<SignedIn> {
  return (c, next) => {
    authorize(c.var.person, permission);
    return next();
  };
}
