// The few of textlint's rules that need no dictionary and that are mostly right on real articles.
import { TextlintKernel, type TextlintKernelRule } from '@textlint/kernel';
import textPlugin from '@textlint/textlint-plugin-text';
import noNfd from 'textlint-rule-no-nfd';
import katakana from 'textlint-rule-preset-jtf-style/lib/2.1.5.js';
import digits from 'textlint-rule-preset-jtf-style/lib/2.1.8.js';
import letters from 'textlint-rule-preset-jtf-style/lib/2.1.9.js';
import kanaOrKanji from 'textlint-rule-preset-jtf-style/lib/2.2.1.js';
import { type Message, message } from '../../../base/message.ts';
import type { Hit } from '../hit.ts';

/** The kernel compares each of its messages with every other, so it gets a little at a time. */
const PIECE = /[\s\S]{1,2000}(?:[\n。]|$)|[\s\S]{1,2000}/g;
const FULL_WIDTH_WORD = /^[Ａ-Ｚａ-ｚ０-９]+/;

/** The rest of the JTF's list is a matter of taste (取りだす, 子ども), or has another reading (何時, に従って). */
const BETTER_IN_KANA =
  /^(?:下さい|出来る|予め|且つ|かも知れない|.?更に|暫く|即ち|折角|但し|乃至|尚さら|又は|寧ろ|滅多に|若しくは|の様に|余程|て欲しい)$/s;

interface Check {
  rule: TextlintKernelRule['rule'];
  message: Message;
  keeps?(found: string, suggestion: string, before: string): boolean;
}

/** A compiled ES module, imported as Node does it, has its default one level down. */
function defaultOf<Module>(module: Module | { default: Module }): Module {
  return (module as { default?: Module }).default ?? (module as Module);
}

const CHECKS: Record<string, Check> = {
  // The rule also has a list of spellings, such as プラットホーム, that few engineers use.
  katakana: { rule: katakana, message: message('finding.half_width', {}), keeps: (found) => /^[･-ﾟ]/.test(found) },
  digits: { rule: digits, message: message('finding.full_width', {}) },
  letters: { rule: letters, message: message('finding.full_width', {}) },
  kanaOrKanji: {
    rule: kanaOrKanji,
    message: message('finding.kana', {}),
    // After を, 下さい is the verb, which keeps its kanji.
    keeps: (found, _, before) => BETTER_IN_KANA.test(found) && before + found !== 'を下さい',
  },
  nfd: { rule: defaultOf(noNfd), message: message('finding.nfd', {}), keeps: (_, joined) => joined.length === 1 },
};

const kernel = new TextlintKernel();
const options = {
  ext: '.txt',
  plugins: [{ pluginId: 'text', plugin: defaultOf(textPlugin) }],
  rules: Object.entries(CHECKS).map(([ruleId, { rule }]) => ({ ruleId, rule })),
};

async function lintPiece(piece: string): Promise<Hit[]> {
  const { messages } = await kernel.lintText(piece, options);
  return messages.flatMap(({ ruleId, fix }) => {
    const check = CHECKS[ruleId];
    if (!check || !fix) return [];
    const [start, end] = fix.range;
    if (check.keeps?.(piece.slice(start, end), fix.text, piece.charAt(start - 1)) === false) return [];
    // The rule for letters knows only capitals.
    const word = FULL_WIDTH_WORD.exec(piece.slice(start))?.[0];
    if (word) return { start, end: start + word.length, message: check.message, suggestion: word.normalize('NFKC') };
    // The rule for 更に takes in the character before it.
    const lead = piece.charAt(start) === fix.text.charAt(0) && fix.text.endsWith('さらに') ? 1 : 0;
    return { start: start + lead, end, message: check.message, suggestion: fix.text.slice(lead) };
  });
}

export async function lint(text: string, deadline: number): Promise<{ hits: Hit[]; isComplete: boolean }> {
  const hits: Hit[] = [];
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    if (performance.now() > deadline) return { hits, isComplete: false };
    for (const hit of await lintPiece(piece)) hits.push({ ...hit, start: index + hit.start, end: index + hit.end });
  }
  return { hits, isComplete: true };
}
