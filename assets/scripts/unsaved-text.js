// Each page stores its form's text in a slot of its own, so that two tabs on one article never write over each other.
import { readSealed, writeSealed } from './sealed-storage.js';

const SET_ASIDE = 'set aside ';

function slotsOf(key) {
  return Object.keys(localStorage)
    .filter((slot) => slot.startsWith(`${key} `))
    .sort();
}

/** An open page holds a lock on its slot. */
function claimSlot(key) {
  const slot = `${key} ${Date.now()} ${Math.random()}`;
  navigator.locks?.request(slot, () => new Promise(() => {}));
  return slot;
}

/** The slots that closed tabs left behind, the oldest first, and then the one that this tab left. */
async function findLeftSlots(key) {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  const own = sessionStorage.getItem(key);
  const others = slotsOf(key).filter((slot) => slot !== own && !held.some(({ name }) => name === slot));
  return own && own in localStorage ? [...others, own] : others;
}

function moveSlot(from, to) {
  const text = localStorage.getItem(from);
  localStorage.removeItem(from);
  if (text) localStorage.setItem(to, text);
}

/** Text from before a revision was restored would hide that revision, so it comes back only when asked for. */
function offerSetAside(form, key) {
  const notice = form.querySelector('[data-set-aside]');
  const slot = slotsOf(SET_ASIDE + key).at(-1);
  if (!notice || !slot) return;
  notice.hidden = false;
  notice.querySelector('[value=use]').addEventListener('click', () => {
    const original = slot.slice(SET_ASIDE.length);
    moveSlot(slot, original);
    sessionStorage.setItem(key, original);
    location.assign(location.pathname);
  });
  notice.querySelector('[value=discard]').addEventListener('click', () => {
    localStorage.removeItem(slot);
    notice.hidden = true;
  });
}

export function typedFieldsOf(form) {
  const untyped = '[type=hidden], [type=file], [type=password], [type=radio], [type=checkbox]';
  // By `elements`, since the editor's search panel is inside the form but not part of it.
  return [...form.elements].filter((field) => field.matches(`textarea, input[name]:not(${untyped})`));
}

export function hasUnsavedText(form) {
  return form.hasAttribute('data-unsaved') || typedFieldsOf(form).some((field) => field.value !== field.defaultValue);
}

/** Whether any tab of this browser, open or closed, has unsaved text under this key. */
export function isTextKept(key) {
  return slotsOf(key).length > 0;
}

/**
 * Keeps a form's fields in this browser until the server has them. Gives a function that stores them now, which is
 * also what to call once the form's default values, or its `data-editor`, have changed.
 */
export async function keepUnsavedText(form, onFull) {
  let key = form.dataset.editor;
  let slot = claimSlot(key);
  // With the revision that they were typed on, so that saving them later merges what came after it.
  const fields = [...typedFieldsOf(form), ...form.querySelectorAll('[type=hidden]')];

  function keep() {
    try {
      // What is typed while a save is on its way is not part of it.
      sessionStorage.removeItem('sent');
      if (key !== form.dataset.editor) {
        localStorage.removeItem(slot);
        key = form.dataset.editor;
        slot = claimSlot(key);
      }
      sessionStorage.setItem(key, slot);
      const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
      if (hasUnsavedText(form)) writeSealed(localStorage, slot, values);
      else localStorage.removeItem(slot);
    } catch {
      onFull();
    }
  }

  function putBack(left) {
    const values = readSealed(localStorage, left);
    localStorage.removeItem(left);
    if (!values) return;
    if (typedFieldsOf(form).every(({ name, value }) => (values[name] ?? value) === value)) return;
    for (const field of fields) field.value = values[field.name] ?? field.value;
    const notice = form.querySelector('[data-restored]');
    notice.hidden = false;
    notice.querySelector('button').addEventListener('click', () => {
      localStorage.removeItem(slot);
      location.assign(location.pathname);
    });
  }

  const done = document.querySelector('[data-done]')?.dataset.done;
  // Fetching saves first.
  const wasSaved = done === 'saved' || done?.startsWith('fetched');
  if (form.hasAttribute('data-unsaved') || wasSaved) localStorage.removeItem(sessionStorage.getItem('sent'));
  const left = await findLeftSlots(key);
  if (done === 'reverted') for (const each of left) moveSlot(each, SET_ASIDE + each);
  // A reload of a refused page sends its old text again, and what was typed on that page since is newer.
  else if (form.hasAttribute('data-unsaved')) putBack(sessionStorage.getItem(key));
  else if (left.length && !hasUnsavedText(form)) putBack(left.at(-1));
  offerSetAside(form, key);
  keep();
  form.addEventListener('input', keep);
  // On the window, where `sending.js` has already stopped a second sending.
  addEventListener('submit', ({ target, defaultPrevented }) => {
    if (target === form && !defaultPrevented) sessionStorage.setItem('sent', slot);
  });
  // A duplicated tab takes this one's slot for its own.
  addEventListener('storage', (event) => event.key === slot && keep());
  return keep;
}
