// Saves without leaving the page: it sends the form as a browser would, and takes in the page that answers.
import { ChangeSet, StateEffect, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { diffLines } from 'diff';
import { showLocalTimes } from './local-time.js';
import { isSending } from './sending.js';
import { whenNotComposing } from './source-view.js';
import { typedFieldsOf } from './unsaved-text.js';

const DIFF_TIME_ALLOWED_MS = 500;
const ON_SIGN_IN_PAGE = '[type=password], [data-company-sign-in]';

export function changesBetween(before, after) {
  const parts = diffLines(before, after, { timeout: DIFF_TIME_ALLOWED_MS });
  if (!parts) return ChangeSet.of({ from: 0, to: before.length, insert: after }, before.length);
  const changes = [];
  let position = 0;
  for (const { value, added, removed } of parts) {
    const from = position;
    if (!added) position += value.length;
    if (added || removed) changes.push({ from, to: position, insert: added ? value : '' });
  }
  return ChangeSet.of(changes, before.length);
}

/** Takes the saved values of the one-line fields. Says whether one of them was also typed in meanwhile. */
function takeLineFields(form, saved, sent) {
  let isContested = false;
  for (const field of typedFieldsOf(form).filter((field) => field.matches('input'))) {
    const { value: typed, selectionStart, selectionEnd, name } = field;
    const { value } = saved.elements[name];
    const wasTypedIn = typed !== sent.get(name);
    const shown = wasTypedIn ? typed : value;
    isContested ||= wasTypedIn && value !== sent.get(name);
    field.defaultValue = value;
    if (field.value === shown) continue;
    field.value = shown;
    field.setSelectionRange(selectionStart, selectionEnd);
  }
  return isContested;
}

function clearProblems(form) {
  form.querySelector('.field-problem')?.remove();
  for (const field of form.querySelectorAll('[aria-invalid]')) {
    field.removeAttribute('aria-invalid');
    field.removeAttribute('aria-describedby');
  }
}

function markField(form, answer) {
  const problem = answer.querySelector('.field-problem');
  const field = problem && form.elements[answer.querySelector('[aria-invalid]').name];
  if (!field) return;
  field.setAttribute('aria-invalid', 'true');
  field.setAttribute('aria-describedby', problem.id);
  // The save bar announces it.
  problem.removeAttribute('role');
  field.closest('label').after(problem);
}

/** Everything around the fields: the heading, the toolbar, the history and where the form is sent. */
function takeSurroundings(form, answer, saved) {
  const { top } = form.querySelector('.writing').getBoundingClientRect();
  for (const old of document.querySelectorAll('main > .notice:not([hidden])')) old.remove();
  // A parsed document has no scripts, so what is meant for such browsers has become real elements.
  for (const fallback of answer.querySelectorAll('noscript')) fallback.remove();
  showLocalTimes(answer);
  for (const part of document.querySelectorAll('[data-saved-part]')) {
    part.replaceWith(answer.querySelector(`[data-saved-part=${part.dataset.savedPart}]`));
  }
  form.querySelector('[data-restored]').hidden = true;
  form.querySelector('.save-bar button').textContent = saved.querySelector('.save-bar button').textContent;
  form.action = saved.getAttribute('action');
  form.dataset.editor = saved.dataset.editor;
  delete form.dataset.unsaved;
  delete form.dataset.orphan;
  document.title = answer.title;
  history.replaceState(history.state, '', form.action);
  scrollBy(0, form.querySelector('.writing').getBoundingClientRect().top - top);
}

/** Gives a function that saves, and says whether that worked. `show` is given what to tell the person. */
export function createSaver(form, view, { words, keep, show }) {
  let typedSinceSent;
  const track = EditorView.updateListener.of(({ changes }) => {
    typedSinceSent = typedSinceSent?.compose(changes);
  });
  view.dispatch({ effects: StateEffect.appendConfig.of(track) });

  function takeText(saved, sent, { isMerged }) {
    const { body, base_revision: base } = form.elements;
    const changes = changesBetween(sent.get('body'), saved.elements.body.value).map(typedSinceSent);
    // Undo is for the person's own typing, and must not take back what someone else saved.
    view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
    body.defaultValue = saved.elements.body.value;
    body.value = view.state.doc.toString();
    const isContested = takeLineFields(form, saved, sent);
    // With the old base, the next save asks about that field instead of overwriting it.
    if (!(isMerged && isContested)) base.value = saved.elements.base_revision.value;
    form.elements.asked.value = '';
  }

  async function send() {
    const sent = new Map(typedFieldsOf(form).map(({ name, value }) => [name, value]));
    typedSinceSent = ChangeSet.empty(view.state.doc.length);
    show('progress', words.saving);
    const html = await fetch(form.action, { method: 'POST', body: new FormData(form) })
      .then((response) => response.text())
      .catch(() => '');
    const answer = new DOMParser().parseFromString(html, 'text/html');
    await whenNotComposing(view);
    clearProblems(form);

    const saved = answer.querySelector('[data-editor]:not([data-orphan])');
    const done = answer.querySelector('[data-done=saved]');
    if (saved && done) {
      const merged = answer.querySelector('[data-merged]');
      merged?.remove();
      takeText(saved, sent, { isMerged: !!merged });
      takeSurroundings(form, answer, saved);
      keep();
      show('done', done.textContent, merged);
      return true;
    }
    // Overlaps, an article that is gone and signing in each need a page of their own. Nothing has been saved.
    if (answer.querySelector(`[data-overlaps], [data-orphan], ${ON_SIGN_IN_PAGE}`)) form.requestSubmit();
    else show('problem', answer.querySelector('[role=alert]')?.textContent ?? words.offline);
    markField(form, answer);
    return false;
  }

  // One at a time, since each needs the base revision that the one before it leaves.
  let underWay;
  form.addEventListener('submit', (event) => {
    if (!underWay) return;
    event.preventDefault();
    // The save replaces the buttons that fetch, so the one that was pressed is found again by its name.
    const name = event.submitter?.name;
    underWay.then(() => form.requestSubmit(name ? form.querySelector(`button[name=${name}]`) : null));
  });
  return async () => {
    while (underWay) await underWay;
    if (isSending() || !form.reportValidity()) return false;
    underWay = send().finally(() => {
      underWay = undefined;
      typedSinceSent = undefined;
    });
    return underWay;
  };
}
