import { expect, test } from 'vitest';
import { inEnglish } from '../../../src/base/message.ts';
import { findUnshown } from '../../../src/blog/markdown/locating/unshown.ts';
import { factsOf, renderMarkdown } from '../../../src/blog/markdown/render.ts';

/** The MathML of the last formula, without its source. */
async function lastFormula(body) {
  const { html, facts } = await renderMarkdown(body);
  expect(facts.warnings).toEqual([]);
  return [...html.matchAll(/<semantics>(.*?)<annotation/gs)].at(-1)[1];
}

test.each([
  ['\\newcommand', String.raw`$\newcommand{\p}[2]{#1+#2}$ $\p{a}{b}$`, '$a+b$'],
  ['\\def', String.raw`$\def\p#1{#1^2}$ $\p a$`, '$a^2$'],
  ['\\gdef', String.raw`$\gdef\p{a}$ $\p$`, '$a$'],
  ['\\DeclareMathOperator', String.raw`$\DeclareMathOperator{\tr}{tr}$ $\tr A$`, String.raw`$\operatorname{tr}A$`],
  ['its starred form', String.raw`$\DeclareMathOperator*{\m}{m}$ $$\m_x$$`, String.raw`$$\operatorname*{m}_x$$`],
  ['a second definition', String.raw`$\newcommand\p{a}$ $\newcommand{\p}{b}$ $\p$`, '$b$'],
  ["a name of KaTeX's own", String.raw`$\newcommand{\R}{a}\renewcommand{\new}{b}$ $\R\new$`, '$ab$'],
  ['an optional argument', String.raw`$\newcommand{\p}[2][n]{#1+#2}$ $\p{a}\p[m]{b}$`, '$n+am+b$'],
  ['a definition in an environment', String.raw`$\begin{matrix}\newcommand{\p}{a}\end{matrix}$ $\p$`, '$a$'],
])('%s lasts into later formulas', async (_, body, same) => {
  expect(await lastFormula(body)).toBe(await lastFormula(same));
});

test.each([
  ['a tag', String.raw`$$a\tag{1}$$`, '$$b$$'],
  ['the colour of a broken formula', String.raw`$\color{red}\broken$`, String.raw`$\left(b\right)$`],
  ['the height of rows', String.raw`$\def\arraystretch{3}$`, String.raw`$\begin{array}{c}a\\b\end{array}$`],
])('%s does not last', async (_, first, second) => {
  const [together, alone] = [await renderMarkdown(`${first}\n\n${second}`), await renderMarkdown(second)];
  expect(together.html).toContain(alone.html);
});

test("one article's macros never reach another", async () => {
  const before = await lastFormula(String.raw`$\alpha\mbox{a}$`);
  factsOf(String.raw`$\gdef\mine{a}\gdef\alpha{b}\gdef\mbox#1{}$`);
  expect(await lastFormula(String.raw`$\alpha\mbox{a}$`)).toBe(before);
  expect(factsOf(String.raw`$\mine$`).warnings.map(inEnglish)).toEqual([expect.stringContaining('Undefined')]);
});

test.each([
  ['eqnarray', String.raw`$$\begin{eqnarray*}a&=&b\nonumber\\&=&c\tag{1}\end{eqnarray*}$$`],
  ['eqnarray with a tag on each row', String.raw`$$\begin{eqnarray}a&=&b\tag{1}\\&=&c\tag{2}\end{eqnarray}$$`],
  ['multline', String.raw`$$\begin{multline}a\\b\end{multline}$$`],
  ['align within a line', String.raw`so $\begin{align}a&=b\end{align}$ holds`],
  ['\\label and \\require', String.raw`$$\require{cancel}\cancel{a}\label{eq:a_1}$$`],
])("MathJax's %s is typeset", (_, body) => {
  expect(factsOf(body)).toMatchObject({ hasMath: true, warnings: [] });
});

test.each([
  ['makes a long page', `\\def\\a{${'x+'.repeat(500)}}`],
  ['does much and shows nothing', `\\def\\a{${'\\relax'.repeat(1500)}}`],
  ['makes a long text and drops it', `\\def\\drop#1{}\\def\\a{\\drop{${'x'.repeat(9000)}}}`],
  [
    'multiplies its argument',
    `\\def\\drop#1{}\\def\\m#1{\\drop{${'#1'.repeat(100)}}}\\def\\a{\\m{${'x'.repeat(100)}}}`,
  ],
])('a macro that %s cannot be used without end', async (_, definition) => {
  const body = `$${definition}$ ${'$\\a$ '.repeat(1000)}`;
  const { html, facts } = await renderMarkdown(body);
  expect(html.length).toBeLessThan(250_000 + 201 * body.length);
  expect(facts.warnings.map(inEnglish)).toEqual([expect.stringMatching(/too long|too large/)]);
});

test('an ordinary macro can be used thousands of times', () => {
  const body = String.raw`$\newcommand{\v}[1]{\boldsymbol{#1}}$` + String.raw`ベクトル $\v{x}$ と `.repeat(2000);
  expect(factsOf(body).warnings).toEqual([]);
});

test.each([
  ['drops its argument', String.raw`$\newcommand{\h}[1]{}$`, String.raw`\h{secret}`],
  ['stands for \\phantom', String.raw`$\let\h\phantom$`, String.raw`\h{secret}`],
  ['replaces a letter', '$\\def s#1.{}$', 'secret.'],
  ['replaces a command that others use', String.raw`$\def\textrm#1{}\def\text#1{}$`, String.raw`\mbox{secret}`],
  ['comes from a broken formula', String.raw`$\gdef\h#1{}\broken$`, String.raw`\h{secret}`],
])('reviewers are shown a formula with an earlier macro that %s, and no other', (_, definition, use) => {
  const listed = findUnshown(`${definition} $${use}$ $a+b$`).texts.map(({ text }) => text);
  expect(listed).toContain(use);
  expect(listed).not.toContain('a+b');
});
