import { readSealed, writeSealed } from './sealed-storage.js';
import { DOUBLE_CLICK_MS, ignoreClicks, isSending } from './sending.js';

/** Keeps what is typed in this tab until the decision is made, so that it survives a reload and a new sign-in. */
function keepTypedText(form) {
  const key = form.dataset.decision;
  const kept = readSealed(sessionStorage, key) ?? {};
  // Text that came along from an earlier round's page has to survive a reload of this one.
  const carried = form.dataset.carried?.split(' ') ?? [];
  for (const name of carried) kept[name] ??= form.elements[name].value;
  if (carried.length) writeSealed(sessionStorage, key, kept);
  const keyOf = ({ type, name, value }) => (type === 'checkbox' ? `${name}=${value}` : name);
  for (const field of form.elements) {
    if (field.type === 'checkbox' && kept[keyOf(field)]) field.checked = true;
  }
  for (const [name, value] of Object.entries(kept)) {
    const field = form.elements[name];
    if (!field) continue;
    field.value = value;
    form.hidden = false;
    const fix = field.closest('[data-fix]');
    if (fix) Object.assign(fix, { open: true, hidden: false });
  }
  // The note belongs to the form without being inside it.
  addEventListener('input', ({ target }) => {
    if (target.form !== form) return;
    const { checked, value, defaultValue } = target;
    kept[keyOf(target)] = checked || (value === defaultValue ? undefined : value);
    writeSealed(sessionStorage, key, kept);
  });
}

function guardTypedText(form) {
  const isChanged = ({ value, defaultValue }) => value !== defaultValue;
  const fix = form.querySelector('[data-fix]');
  const hasFix = () => [...(fix?.querySelectorAll('input, textarea') ?? [])].some(isChanged);
  document.querySelector('[data-key=a]')?.addEventListener('click', (event) => {
    if (!hasFix()) return;
    event.preventDefault();
    fix.open = true;
    alert(fix.dataset.fix);
  });
  let staysOnRequest = false;
  addEventListener('click', ({ target }) => {
    staysOnRequest = !!target.closest('[data-keeps-text]');
  });
  // Closing the tab would throw them away.
  addEventListener('beforeunload', (event) => {
    if (!isSending() && !staysOnRequest && (hasFix() || form.elements.note.value)) event.preventDefault();
  });
}

const justDecided = new URL(location.href).searchParams.get('after');
if (justDecided) {
  for (const key of Object.keys(sessionStorage)) if (key.endsWith(` ${justDecided}`)) sessionStorage.removeItem(key);
  // This page has just taken another's place, so the second half of a double click would decide it unread.
  ignoreClicks(document.querySelectorAll('[data-decision] button, .decision button'), DOUBLE_CLICK_MS);
}

const form = document.querySelector('[data-decision]');
if (form) keepTypedText(form);
if (form && !form.hasAttribute('data-ended')) guardTypedText(form);
