import { tests as examples } from 'commonmark-spec';
import { expect, test } from 'vitest';
import { createDialect } from '../../../src/blog/markdown/parsing/dialect.ts';

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** The examples that we render otherwise on purpose, by the reason. */
const DIFFERENT = {
  'HTML shows as text': [
    21,
    31,
    ...range(148, 191),
    201,
    308,
    309,
    344,
    ...range(475, 477),
    491,
    494,
    524,
    536,
    ...range(613, 617),
    623,
    ...range(625, 631),
    642,
    643,
  ],
  'only http, https, mailto and tel are links': [596, 598, 599, 601],
  'a bare URL is a link': [602, 608, 611],
};

const dialect = createDialect();

/** Takes off what the theme adds and what is only spelling, and undoes "line breaks as typed". */
function comparable(html) {
  return html
    .replace(/ id="[^"]*"><a class="anchor"[^>]*><\/a>/g, '>')
    .replace(/ (tabindex="0"|title=""|width=""|height=""|class="language-[^"]*")/g, '')
    .replaceAll(' />', '>')
    .replace(/>\n+<\/blockquote>/g, '></blockquote>');
}

test("the CommonMark specification's examples pass, but for the listed differences", () => {
  expect(examples).toHaveLength(652);
  const failing = examples.filter(({ markdown, html }) => {
    const tokens = dialect.parse(markdown.replaceAll('→', '\t'), {});
    return (
      comparable(dialect.renderer.render(tokens, { ...dialect.options, breaks: false }, {})) !==
      comparable(html.replaceAll('→', '\t'))
    );
  });
  expect(failing.map(({ number }) => number)).toEqual(
    Object.values(DIFFERENT)
      .flat()
      .toSorted((a, b) => a - b),
  );
});
