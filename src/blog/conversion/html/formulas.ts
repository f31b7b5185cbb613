import { oneLine } from '../../../base/text.ts';
import { addBlock, addSpan, type Context, noteLoss } from './flow.ts';
import { type Element, element, find, findAll, isNamed, textOf } from './tree.ts';

function alphabet(plain: string, shifted: string): Map<string, string> {
  const characters = [...shifted];
  return new Map([...plain].map((character, index) => [character, characters[index] as string]));
}

const RAISED = alphabet('0123456789+-−=()abcdefghijklmnoprstuvwxyzTM', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᴹ');
const LOWERED = alphabet('0123456789+-−=()aehijklmnoprstuvx', '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ');
/** Anything else, such as a remark in small print, a note's mark or a ®, reads better as it is. */
const INDEX = /^[A-Za-zα-ωΑ-Ω\d+−=().,/ -]{1,12}$/;

/** An element of our own, for formulas that were found in the text. */
export function formula(tex: string, isDisplayed: boolean): Element {
  return element('ringi-formula', isDisplayed ? { display: 'block' } : {}, [tex]);
}

/** The TeX in the address of a picture of a formula. Hatena's came from a service that has closed. */
export function texOfImage(source: string): string | undefined {
  const url = URL.parse(source, 'https://relative.invalid');
  if (url?.searchParams.get('cht') === 'tx') return url.searchParams.get('chl') ?? undefined;
  return url?.pathname === '/latex.php' ? (url.searchParams.get('latex') ?? undefined) : undefined;
}

export function writeFormula(holder: Element, context: Context): void {
  const tex = textOf(holder).replaceAll('\u00a0', ' ').replaceAll('<!--', '< !--').trim();
  if (!tex) return;
  if (holder.attributes.display === 'block' && !context.isInCell) {
    addBlock(context, `$$\n${tex.replace(/\n\s*\n/g, '\n')}\n$$`);
  } else {
    // A final backslash would escape the closing dollar sign.
    addSpan(
      context,
      'formula',
      oneLine(tex)
        .replace(/(?<!\\)\$/g, '\\$')
        .replace(/\\$/, '\\ '),
    );
  }
}

/** MathML, by the TeX that it was made from. */
export function writeMath(math: Element, context: Context): void {
  const [source] = findAll(math.children, ({ attributes }) => attributes.encoding === 'application/x-tex');
  const tex = source ? textOf(source) : (math.attributes.alttext ?? math.attributes['data-latex']);
  if (tex) {
    writeFormula(formula(tex, math.attributes.display === 'block'), context);
    return;
  }
  noteLoss(context, math, 'became plain text.');
  addSpan(context, 'text', textOf(math));
}

/** `<sup>` and `<sub>`. */
export function writeShifted(shifted: Element, context: Context): void {
  const isRaised = shifted.name === 'sup';
  const text = textOf(shifted).trim();
  const isPlain = !find(shifted, 'a', 'img', 'code') && !shifted.children.some((node) => isNamed(node, 'sup', 'sub'));
  const characters = [...text].map((character) => (isRaised ? RAISED : LOWERED).get(character));
  if (!isPlain || !INDEX.test(text)) context.write(shifted.children, context);
  else if (characters.every(Boolean)) addSpan(context, 'text', characters.join(''));
  else addSpan(context, 'formula', `${isRaised ? '^' : '_'}{\\mathrm{${text.replaceAll(' ', '\\ ')}}}`);
}
