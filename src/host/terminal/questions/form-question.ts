import type { ElicitRequestFormParams, ElicitResult } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { visibleJson } from '../../../base/invisible.ts';
import { fold } from '../../../base/text.ts';
import { paint } from '../style.ts';
import { visibleLine } from '../visible-text.ts';
import type { Dialog } from './dialog.ts';

type Value = NonNullable<ElicitResult['content']>[string];

interface Options {
  enum?: string[];
  enumNames?: string[];
  oneOf?: { const: string; title: string }[];
  anyOf?: { const: string; title: string }[];
}

interface Field extends Options {
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array';
  title?: string;
  description?: string;
  default?: Value;
  items?: Options;
}

function optionsOf(field: Field): { const: string; title: string }[] {
  const { enum: values, enumNames, oneOf, anyOf } = field.items ?? field;
  return oneOf ?? anyOf ?? values?.map((value, index) => ({ const: value, title: enumNames?.[index] ?? value })) ?? [];
}

function interpret(field: Field, typed: string): unknown {
  const options = optionsOf(field);
  const pick = (word: string): string => options[Number(fold(word)) - 1]?.const ?? word;
  if (field.type === 'array') return typed.split(/[,，、]/).map((word) => pick(word.trim()));
  if (field.type === 'string') return pick(typed);
  if (field.type !== 'boolean') return Number(fold(typed));
  return /^(y|yes|true)$/.test(fold(typed)) || (/^(n|no|false)$/.test(fold(typed)) ? false : typed);
}

async function askField(dialog: Dialog, name: string, field: Field, isRequired: boolean): Promise<Value | undefined> {
  const options = optionsOf(field);
  // The server wrote all of this, so it goes in the body, and none of it in the prompt.
  dialog.body(paint('bold', visibleLine(field.title ?? name)));
  if (field.description) dialog.body(paint('dim', visibleLine(field.description)));
  for (const [index, { title }] of options.entries()) dialog.body(`${index + 1}. ${visibleLine(title)}`);
  if (field.default !== undefined) dialog.body(`Default: ${visibleJson(field.default)}`);
  const hints = [
    field.type === 'boolean' && 'y/n',
    options.length > 0 && (field.type === 'array' ? 'numbers, with commas' : 'a number'),
    field.default === undefined ? !isRequired && 'optional' : 'Enter for the default',
  ].filter(Boolean);

  for (;;) {
    const typed = await dialog.text(`answer${hints.length ? ` (${hints.join('; ')})` : ''}`);
    if (!typed && (field.default !== undefined || !isRequired)) return field.default;
    const parsed = z.fromJSONSchema(field as never).safeParse(interpret(field, typed));
    if (typed && parsed.success) return parsed.data as Value;
    dialog.caution(typed ? 'The form does not take that.' : 'This one is required.');
    // The reason quotes the server's options.
    if (typed) dialog.body(visibleLine(parsed.error?.issues[0]?.message ?? ''));
  }
}

export async function askToFillForm(
  dialog: Dialog,
  server: string,
  form: ElicitRequestFormParams,
): Promise<ElicitResult> {
  const { properties, required = [] } = form.requestedSchema;
  const fields = Object.entries(properties) as [string, Field][];
  dialog.title(`The server ${server} asks you:`);
  dialog.quote(form.message);
  if (fields.length) dialog.caution('Give it no password or key here.');

  let choice = await dialog.choose<'y' | 'e' | 'n' | 'c'>({
    y: fields.length ? 'answer' : 'agree',
    n: 'decline',
    c: 'cancel',
  });
  const content: Record<string, Value> = {};
  for (let isEditing = choice === 'y' && fields.length > 0; isEditing; isEditing = choice === 'e') {
    for (const [name, field] of fields) {
      const value = await askField(dialog, name, field, required.includes(name));
      if (value === undefined) delete content[name];
      else content[name] = value;
    }
    dialog.body(visibleJson(content, 2));
    choice = await dialog.choose({ y: `send this to ${server}`, e: 'edit', n: 'decline' });
  }
  return choice === 'y' ? { action: 'accept', content } : { action: choice === 'n' ? 'decline' : 'cancel' };
}
