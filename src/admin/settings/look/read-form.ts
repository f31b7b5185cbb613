// From the look's form to what changed in it.
import { parse } from 'node:path';
import { checkField } from '../../../base/refusal.ts';
import { sha256 } from '../../../base/secrets.ts';
import { addLogo } from '../../../blog/look/editing.ts';
import { LOOK_LIMITS } from '../../../blog/look/limits.ts';
import { LOOK_FIELDS, type TypedLook } from '../../../blog/look/typed-look.ts';
import { chosenFiles, readFormData } from '../../../web/form-body.ts';
import { type AdminContext, readForm } from '../../layout/context.ts';
import { readFormKey } from '../../layout/form-key.tsx';

const IMAGE_FIELDS = ['logo', 'darkLogo', 'icon'] as const;

export type ImageField = (typeof IMAGE_FIELDS)[number];

const rows = <Row>(count: number, row: (index: number) => Row): Row[] =>
  Array.from({ length: count }, (_, index) => row(index));

/** With as many rows as the form has. */
export function withEmptyRows(look: TypedLook): TypedLook {
  return {
    ...look,
    links: rows(LOOK_LIMITS.links, (index) => look.links[index] ?? { label: '', url: '' }),
    pinned: rows(LOOK_LIMITS.pinned, (index) => look.pinned[index] ?? ''),
  };
}

/** Tells later which fields the person changed, since another owner may have saved the rest meanwhile. */
export function fingerprintOf(look: TypedLook): string {
  return LOOK_FIELDS.map((field) => sha256(JSON.stringify(look[field])).slice(0, 12)).join();
}

export function changesIn(look: TypedLook, shown: string): Partial<TypedLook> {
  const [before, after] = [shown.split(','), fingerprintOf(look).split(',')];
  const changed = LOOK_FIELDS.filter((_, index) => before[index] !== after[index]);
  return Object.fromEntries(changed.map((field) => [field, look[field]]));
}

/** Without the files that were chosen. */
export async function readLookForm(c: AdminContext): Promise<TypedLook> {
  const field = await readForm(c);
  const image = (name: ImageField): string => (field(`${name}-remove`) ? '' : field(`${name}-kept`));
  return {
    logo: image('logo'),
    darkLogo: image('darkLogo'),
    hidesName: !!field('hidesName'),
    icon: image('icon'),
    accent: field('accent'),
    links: rows(LOOK_LIMITS.links, (index) => ({ label: field(`label-${index}`), url: field(`url-${index}`) })),
    pinned: rows(LOOK_LIMITS.pinned, (index) => field(`pin-${index}`)),
    note: field('note'),
    footer: field('footer'),
    css: field('css'),
    analytics: field('analytics'),
    analyticsHosts: field('analyticsHosts'),
  };
}

/** Puts each into the look as soon as it is stored, so that a refusal of a later one doesn't lose it. */
export async function addChosenImages(c: AdminContext, look: Partial<TypedLook>): Promise<void> {
  const [form, formKey] = [await readFormData(c), await readFormKey(c)];
  for (const field of IMAGE_FIELDS) {
    const [file] = chosenFiles(form.getAll(field));
    if (!file) continue;
    const upload = { name: parse(file.name).name, bytes: new Uint8Array(await file.arrayBuffer()), formKey };
    look[field] = await checkField(field, () => addLogo(c.var.blog, c.var.person, upload));
  }
}
