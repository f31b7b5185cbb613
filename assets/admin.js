// Conveniences only: every admin page works without this script.
import './scripts/sending.js';
import './scripts/decision.js';
import './scripts/comment-pointer.js';
import './scripts/look-form.js';
// After the others, which listen for the text that it puts back.
import './scripts/interrupted-form.js';
import { showLocalTimes, timeZone } from './scripts/local-time.js';
import { isTextKept } from './scripts/unsaved-text.js';

showLocalTimes(document);

for (const button of document.querySelectorAll('button[data-copy]')) {
  button.hidden = !navigator.clipboard;
  button.addEventListener('click', async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = button.dataset.copy;
  });
}

const unsavedElsewhere = document.querySelector('[data-if-unsaved]');
const hasUnsavedElsewhere = () => !!unsavedElsewhere && isTextKept(unsavedElsewhere.dataset.ifUnsaved);
if (hasUnsavedElsewhere()) unsavedElsewhere.hidden = false;

// On the document, which hears of it before `sending.js` counts the form as sent.
document.addEventListener('submit', (event) => {
  const { target: form, submitter } = event;
  const publishes = /\/(publish|schedule|ask|approve|fix)$/.test(submitter?.getAttribute('formaction') ?? form.action);
  const question = publishes && hasUnsavedElsewhere() ? unsavedElsewhere.dataset.question : form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A time to publish is typed in the zone in which this page shows its times.
for (const element of document.querySelectorAll('[data-zone]')) {
  element[element.matches('input') ? 'value' : 'textContent'] = timeZone;
}
const zones = document.querySelector('[data-takes-zone] [name=timeZone]');
if (zones) {
  // A browser may know the zone by a newer name than the server lists.
  if (![...zones.options].some(({ value }) => value === timeZone)) zones.add(new Option(timeZone));
  zones.value = timeZone;
}

// Back loads a page anew, and its forms are still the ones that were sent from it.
const keyFields = [...document.querySelectorAll('[data-form-key]')];
if (performance.getEntriesByType('navigation')[0]?.type === 'back_forward') {
  for (const [index, field] of keyFields.entries()) field.value = history.state?.formKeys?.[index] ?? field.value;
}
addEventListener('submit', ({ target }) => {
  if (target.querySelector('[data-form-key]'))
    history.replaceState({ formKeys: keyFields.map(({ value }) => value) }, '');
});

// A form's success notice is shown once, and not again after a reload.
const done = document.querySelector('[data-done]')?.dataset.done;
if (done) {
  const url = new URL(location.href);
  for (const name of [done, 'merged']) url.searchParams.delete(name);
  history.replaceState(history.state, '', url);
}

addEventListener('keydown', (event) => {
  const { key, target } = event;
  // Safari sends the Enter that ends a conversion as a key of its own, which would send the form.
  if (key === 'Enter' && event.keyCode === 229 && !event.isComposing && target.matches('input')) event.preventDefault();
  // From a field for a time, Chromium passes over the disabled button that makes a form ignore Enter.
  const ignoresEnter = target.form?.querySelector('input[type=submit]:disabled');
  if (key === 'Enter' && target.matches('[type=datetime-local]') && ignoresEnter) event.preventDefault();
});

addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isPlainLetter = /^[a-z]$/.test(key) && !ctrlKey && !metaKey && !altKey;
  if (!isPlainLetter || target.closest('input, textarea, select, [contenteditable]')) return;
  const control = document.querySelector(`[data-key=${key}]`);
  if (!control) return;
  event.preventDefault();
  // No single key decides anything: a button only gets the focus.
  if (control.matches('a, summary')) control.click();
  control.focus();
});
