const HINTS = {
  readOnlyHint: 'read-only',
  destructiveHint: 'destructive',
  idempotentHint: 'idempotent',
  openWorldHint: 'open-world',
};

function typeOf({ type, anyOf, items, properties }) {
  if (anyOf) return anyOf.map(typeOf).join(' or ');
  if (items) return `list of ${typeOf(items)}`;
  return properties ? `\`{${Object.keys(properties).join(', ')}}\`` : [type].flat().join(' or ');
}

function section({ name, title, description, annotations, inputSchema: { properties, required = [] } }) {
  const hints = Object.keys(HINTS).flatMap((hint) => (annotations[hint] ? HINTS[hint] : []));
  const rows = Object.entries(properties).map(
    ([key, schema]) =>
      `| \`${key}\` | ${typeOf(schema)} | ${required.includes(key) ? 'yes' : ''} | ${schema.description} |`,
  );
  const table = rows.length ? [['| Input | Type | Required | Meaning |', '|---|---|---|---|', ...rows].join('\n')] : [];
  return [`## ${name}`, `**${title}**${hints.length ? ` (${hints.join(', ')})` : ''}. ${description}`, ...table];
}

export function toolReference(title, preface, tools) {
  return `${[`# ${title}`, '<!-- Generated from tools/list by `npm run docs`. -->', preface, ...tools.flatMap(section)].join('\n\n')}\n`;
}
