const ENTITIES = { '&quot;': '"', '&#39;': "'", '&lt;': '<', '&gt;': '>', '&amp;': '&' };
const unescaped = (text) => text.replace(/&(quot|#39|lt|gt|amp);/g, (entity) => ENTITIES[entity]);

function attributesOf(tag) {
  return Object.fromEntries(
    [...tag.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name, value]) => [name, unescaped(value)]),
  );
}

/** The attributes of each input, select and text area of a page. */
export function controlsOf(html) {
  return [...html.matchAll(/<(?:input|select)[^>]*>|(<textarea[^>]*>)\n(.*?)<\/textarea>/gs)].map(
    ([tag, area, text]) => (area ? { ...attributesOf(area), value: unescaped(text) } : attributesOf(tag)),
  );
}

/** What a browser would send from a page that has one form with fields. */
export function fieldsOf(html) {
  const isSent = ({ name, type, checked }) => name && type !== 'file' && (type !== 'radio' || checked !== undefined);
  return Object.fromEntries(
    controlsOf(html)
      .filter(isSent)
      .map(({ name, value = '' }) => [name, value]),
  );
}

/** The field that a page marks as refused, and the message that the field points to. */
export function problemOf(html) {
  const field = controlsOf(html).find((control) => control['aria-invalid'] === 'true');
  const message = new RegExp(`id="${field?.['aria-describedby']}"[^>]*>([^<]*)`).exec(html)?.[1];
  return { field: field?.name, message: message && unescaped(message) };
}

export async function formKeyOn(admin, path) {
  return fieldsOf(await admin.text(path)).form_key;
}

export async function countEntries({ db }, action) {
  return (await db.selectFrom('audit').select('id').where('action', '=', action).execute()).length;
}
