/** Where a text has something that looks like a credential, and of which service. */
export async function findCredentials(text: string): Promise<{ index: number; what: string }[]> {
  const [{ lintSource }, { creator }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // Without its filter, which lets the text itself turn the scan off with a comment.
  const rules = creator.rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));
  // Its patterns want a gap around a key, and neither Japanese nor _italics_ leave one.
  const content = text
    .replace(/[^\n -~]/g, ' ')
    .replace(
      /(?<![\w-])(_{1,3})([^\s_]\S{0,300}?)\1(?![\w-])/g,
      (_, { length }, word) => ' '.repeat(length) + word + ' '.repeat(length),
    );
  const { messages } = await lintSource({
    source: { content, filePath: 'text.md', contentType: 'text' },
    options: { config: { rules } },
  });
  return [
    ...messages.map(({ range, ruleId }) => ({
      index: range[0],
      what: ruleId.replace('@secretlint/secretlint-rule-', ''),
    })),
    ...Array.from(content.matchAll(/ringi_[\w-]{43}/g), ({ index }) => ({ index, what: 'ringi' })),
  ];
}
