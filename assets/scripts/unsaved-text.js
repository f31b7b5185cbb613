/** The text that this tab left behind, or else that of a tab which is closed. An open page holds a lock on its slot. */
async function findLeftSlot(key) {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  const own = sessionStorage.getItem(key);
  if (own && own in localStorage) return own;
  return Object.keys(localStorage)
    .filter((slot) => slot.startsWith(`${key} `) && !held.some(({ name }) => name === slot))
    .sort()
    .at(-1);
}

/** Keeps a form's fields in this browser until the server has them. Gives a function that stores them now. */
export async function keepUnsavedText(form, onFull) {
  const key = form.dataset.editor;
  // One for each page, so that two tabs on one article never write over each other.
  const slot = `${key} ${Date.now()} ${Math.random()}`;
  navigator.locks?.request(slot, () => new Promise(() => {}));
  // With the revision that they were typed on, so that saving them later still finds a conflict.
  const fields = [...form.querySelectorAll('input:not([type=file]), textarea')];
  const serialize = (read) => JSON.stringify(Object.fromEntries(fields.map((field) => [field.name, read(field)])));
  const current = () => serialize(({ value }) => value);
  const isRefused = form.hasAttribute('data-unsaved');
  const stored = isRefused ? undefined : serialize(({ defaultValue }) => defaultValue);

  function keep() {
    try {
      // What is typed while a save is on its way is not part of it.
      sessionStorage.removeItem('sent');
      if (current() === stored) localStorage.removeItem(slot);
      else localStorage.setItem(slot, current());
    } catch {
      onFull();
    }
  }

  const url = new URL(location.href);
  if (isRefused || url.searchParams.has('saved')) {
    localStorage.removeItem(sessionStorage.getItem('sent'));
    if (!isRefused) history.replaceState(null, '', url.pathname);
  }
  const left = isRefused ? undefined : await findLeftSlot(key);
  const kept = left && localStorage.getItem(left);
  if (kept && kept !== stored && current() === stored) {
    const values = JSON.parse(kept);
    for (const field of fields) field.value = values[field.name] ?? field.value;
    const notice = form.querySelector('[data-restored]');
    notice.hidden = false;
    notice.querySelector('button').addEventListener('click', () => {
      localStorage.removeItem(slot);
      location.assign(url.pathname);
    });
  }
  if (kept === current()) localStorage.removeItem(left);
  sessionStorage.setItem(key, slot);
  keep();
  form.addEventListener('input', keep);
  // On the window, where `admin.js` has already stopped a second sending.
  addEventListener('submit', ({ target, defaultPrevented }) => {
    if (target === form && !defaultPrevented) sessionStorage.setItem('sent', slot);
  });
  // A duplicated tab takes this one's slot for its own.
  addEventListener('storage', (event) => event.key === slot && keep());
  return keep;
}
