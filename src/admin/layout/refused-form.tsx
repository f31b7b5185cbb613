// A refused form comes back on its own page, with what was typed, and with the message beside the field.

import { AsyncLocalStorage } from 'node:async_hooks';
import type { Context } from 'hono';
import { html } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { revealInvisibles } from '../../base/invisible.ts';
import { Refusal } from '../../base/refusal.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { statusOf } from '../../web/failure.ts';
import { readFormData } from '../../web/form-body.ts';
import { translate } from '../../web/language.ts';

/** No heading of an article can take this id, since theirs are in lower case. */
const PROBLEM_ID = 'fieldProblem';

const refused = new AsyncLocalStorage<{ refusal: Refusal; typed: FormData }>();

type Answer = Response | Promise<Response>;

/** Renders a page as the answer to its refused form. Any other error is thrown on. */
export async function showRefused(c: Context, error: unknown, showPage: () => Answer): Promise<Response> {
  if (!(error instanceof Refusal)) throw error;
  const typed = await readFormData(c).catch(() => new FormData());
  return refused.run({ refusal: error, typed }, showPage);
}

/**
 * The handler for a form's address: `.on(FORM, '/rename', formOn(showTopics, act))`. A refusal leaves the browser at
 * that address, so a GET there gives the page too.
 */
export function formOn<C extends Context>(
  showPage: (c: C) => Answer,
  act: (c: C) => Answer,
): (c: C) => Promise<Response> {
  return async (c) => {
    if (c.req.method !== 'POST') return showPage(c);
    try {
      return await act(c);
    } catch (error) {
      return showRefused(c, error, () => showPage(c));
    }
  };
}

export const FORM = ['GET', 'POST'];

export function refusedStatus(): ContentfulStatusCode | undefined {
  const refusal = refused.getStore()?.refusal;
  return refusal && statusOf(refusal);
}

/** What the refused form had in a field. Nothing if no form was refused, or if it has no such field. */
export function typedValue(name: string): string | undefined {
  const value = refused.getStore()?.typed.get(name);
  return typeof value === 'string' ? value : undefined;
}

/** The same for a group of checkboxes, of which none may have been ticked. */
export function typedValues(name: string): unknown[] | undefined {
  return refused.getStore()?.typed.getAll(name);
}

function isAtFault(name: string): boolean {
  return refused.getStore()?.refusal.field === name;
}

/** A control's attributes: its name, and if it was refused, the focus and the link to its `FieldProblem`. */
export function control(name: string): Record<string, string | boolean> {
  return { name, ...(isAtFault(name) && { 'aria-invalid': 'true', 'aria-describedby': PROBLEM_ID, autofocus: true }) };
}

export function keptInput(name: string, initial?: string): Record<string, string | boolean | undefined> {
  return { ...control(name), value: typedValue(name) ?? initial };
}

function reasonText(): string {
  const refusal = refused.getStore()?.refusal;
  return refusal ? revealInvisibles(translate(refusal.reason)) : '';
}

export function FieldProblem({ name }: { name: string }): Html {
  return (
    <>
      {isAtFault(name) && (
        <p id={PROBLEM_ID} class="field-problem" role="alert">
          {reasonText()}
        </p>
      )}
    </>
  );
}

/** Puts the refusal above a page's content, unless a field there shows it. */
export async function withRefusal(content: Child): Promise<Child> {
  if (!refused.getStore()) return content;
  const rendered = await html`${content}`;
  const isShown = rendered.includes(`id="${PROBLEM_ID}"`);
  return [!isShown && <Notice kind="problem">{reasonText()}</Notice>, rendered];
}
