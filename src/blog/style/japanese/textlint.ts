// The few of textlint's rules that need no dictionary and that are quiet on real articles.
import { TextlintKernel, type TextlintKernelRule } from '@textlint/kernel';
import textPlugin from '@textlint/textlint-plugin-text';
import noControlCharacter from '@textlint-rule/textlint-rule-no-invalid-control-character';
import noUnmatchedPair from '@textlint-rule/textlint-rule-no-unmatched-pair';
import noHankakuKana from 'textlint-rule-no-hankaku-kana';
import noNfd from 'textlint-rule-no-nfd';
import noZeroWidthSpaces from 'textlint-rule-no-zero-width-spaces';
import { type Message, message } from '../../../base/message.ts';
import type { Hit } from '../hit.ts';

/** The kernel compares each of its messages with every other, so it gets a few paragraphs at a time. */
const PIECE = /[\s\S]{1,2000}(?:\n|$)|[\s\S]{1,2000}。|[\s\S]{1,2000}/g;
/** The plugin takes each line for a paragraph, but a bracket may close on the next line. */
const BREAK_IN_PARAGRAPH = /(?<!\n)\n(?!\n)/g;

interface Check {
  rule: TextlintKernelRule['rule'];
  message: Message;
  keeps?(found: string, suggestion: string | undefined): boolean;
}

/** A compiled ES module, imported as Node does it, has its default one level down. */
function defaultOf<Module>(module: Module | { default: Module }): Module {
  return (module as { default?: Module }).default ?? (module as Module);
}

const CHECKS: Record<string, Check> = {
  halfWidth: { rule: noHankakuKana, message: message('finding.half_width', {}), keeps: (found) => /[ｦ-ﾝ]/.test(found) },
  nfd: { rule: noNfd, message: message('finding.nfd', {}), keeps: (_, joined) => joined?.length === 1 },
  zeroWidth: { rule: noZeroWidthSpaces, message: message('finding.invisible', {}) },
  control: { rule: noControlCharacter, message: message('finding.invisible', {}) },
  // ASCII brackets and quotes stand alone in intervals, inches and stray code.
  unclosed: {
    rule: noUnmatchedPair,
    message: message('finding.unclosed', {}),
    keeps: (found) => /[「『（【]/.test(found),
  },
};

const kernel = new TextlintKernel();
const options = {
  ext: '.txt',
  plugins: [{ pluginId: 'text', plugin: defaultOf(textPlugin) }],
  rules: Object.entries(CHECKS).map(([ruleId, { rule }]) => ({ ruleId, rule: defaultOf(rule) })),
};

async function lintPiece(piece: string): Promise<Hit[]> {
  const { messages } = await kernel.lintText(piece, options);
  return messages.flatMap(({ ruleId, fix, index }) => {
    const check = CHECKS[ruleId];
    // The one rule without a fix points at the character after its bracket.
    const [start, end] = fix?.range ?? [index - 1, index];
    if (!check || check.keeps?.(piece.slice(start, end), fix?.text) === false) return [];
    return { start, end, message: check.message, suggestion: fix?.text };
  });
}

export async function lint(text: string, deadline: number): Promise<{ hits: Hit[]; isComplete: boolean }> {
  const hits: Hit[] = [];
  for (const { 0: piece, index } of text.replace(BREAK_IN_PARAGRAPH, ' ').matchAll(PIECE)) {
    if (performance.now() > deadline) return { hits, isComplete: false };
    for (const hit of await lintPiece(piece)) hits.push({ ...hit, start: index + hit.start, end: index + hit.end });
  }
  return { hits, isComplete: true };
}
