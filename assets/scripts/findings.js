// The editor's list of style findings, which are those of the saved text.
import { EditorView } from '@codemirror/view';
import { changesBetween } from './save-in-place.js';

const FOLDED = 'findings-folded';

/** The found words, wherever typing has moved them, or the start of their line once they are gone. */
function rangeOf({ goToLine, found, before, after }, saved, { doc }) {
  const typed = doc.toString();
  const lines = saved.split('\n').slice(0, Number(goToLine));
  const end = lines.join('\n').length;
  const start = end - lines.at(-1).length;
  const changes = changesBetween(saved, typed);
  // Changed lines are replaced as a block, and the words may be anywhere in it.
  let [from, to] = [changes.mapPos(start, 1), changes.mapPos(end, -1)];
  changes.iterChangedRanges((savedFrom, savedTo, typedFrom, typedTo) => {
    if (savedFrom <= start && start < savedTo) [from, to] = [typedFrom, typedTo];
  });
  const text = typed.slice(from, to);
  const inContext = text.indexOf(before + found + after);
  const at = inContext < 0 ? text.indexOf(found) : inContext + before.length;
  return at < 0 ? { anchor: from } : { anchor: from + at, head: from + at + found.length };
}

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Without storage the list just starts unfolded.
  }
}

function foldFindingsAsBefore() {
  withStorage((storage) => {
    if (storage.getItem(FOLDED) === location.pathname) document.querySelector('.findings')?.removeAttribute('open');
  });
}

export function followFindings(view, textarea) {
  foldFindingsAsBefore();
  // A save in place brings a new list.
  new MutationObserver(foldFindingsAsBefore).observe(document.querySelector('[data-saved-part=heading]').parentNode, {
    childList: true,
  });
  addEventListener('click', ({ target }) => {
    const list = target.closest('.findings > summary')?.parentNode;
    // The click has not toggled it yet.
    if (list) withStorage((storage) => storage.setItem(FOLDED, list.open ? location.pathname : ''));
    if (!target.dataset.goToLine) return;
    const selection = rangeOf(target.dataset, textarea.defaultValue, view.state);
    view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.anchor, { y: 'center' }) });
    view.focus();
  });
}
