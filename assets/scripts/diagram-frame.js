import { element } from './element.js';

const WORDS = {
  en: { diagram: 'Diagram', enlarge: 'Enlarge diagram', whole: 'Fit to screen', large: 'Zoom in', close: 'Close' },
  ja: { diagram: '図', enlarge: '図を拡大', whole: '全体を表示', large: '大きく表示', close: '閉じる' },
};

function createButton(ariaLabel, onclick) {
  return element('button', { type: 'button', ariaLabel, onclick });
}

function createScroller(image) {
  return element('div', { className: 'scrolls', tabIndex: 0 }, image);
}

function enlarge(figure, words) {
  const dialog = element('dialog', { ariaLabel: words.diagram, onclose: () => dialog.remove() });
  const fit = createButton(words.whole, () => {
    fit.ariaLabel = dialog.classList.toggle('whole') ? words.large : words.whole;
  });
  const scroller = createScroller(figure.querySelector('img').cloneNode());
  // So that the arrow keys move the diagram.
  scroller.autofocus = true;
  dialog.append(
    fit,
    createButton(words.close, () => dialog.close()),
    scroller,
  );
  figure.append(dialog);
  dialog.showModal();
}

/** Puts the picture in place of a diagram's source, with a way to enlarge it, or in place of its earlier picture. */
export function showPicture(figure, image) {
  const [earlier, enlarged] = figure.querySelectorAll('img');
  if (earlier === image) return;
  enlarged?.replaceWith(image.cloneNode());
  if (earlier) return earlier.replaceWith(image);
  const words = WORDS[figure.closest('[lang]')?.lang] ?? WORDS.en;
  const open = () => enlarge(figure, words);
  const scroller = createScroller(image);
  scroller.addEventListener('click', ({ target }) => target.matches('img') && open());
  figure.replaceChildren(scroller, createButton(words.enlarge, open));
}
