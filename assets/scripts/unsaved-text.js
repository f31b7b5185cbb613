/** Keeps a form's fields in this browser until the server has them. Gives a function that stores them now. */
export function keepUnsavedText(form, onFull) {
  const key = form.dataset.editor;
  // With the revision that they were typed on, so that saving them later still finds a conflict.
  const fields = [...form.querySelectorAll('input:not([type=file]), textarea')];
  const current = () => JSON.stringify(Object.fromEntries(fields.map(({ name, value }) => [name, value])));
  const isRefused = form.hasAttribute('data-unsaved');
  const stored = isRefused ? undefined : current();

  function keep() {
    try {
      if (current() === stored) localStorage.removeItem(key);
      else localStorage.setItem(key, current());
    } catch {
      onFull();
    }
  }

  const url = new URL(location.href);
  if (url.searchParams.has('saved')) {
    localStorage.removeItem(key.replace(/\S+$/, () => url.searchParams.get('saved')));
    // Or a reload would forget what has been typed since.
    history.replaceState(null, '', url.pathname);
  }
  const kept = localStorage.getItem(key);
  if (isRefused) keep();
  else if (kept && kept !== stored) {
    const values = JSON.parse(kept);
    for (const field of fields) field.value = values[field.name] ?? field.value;
    const notice = form.querySelector('[data-restored]');
    notice.hidden = false;
    notice.querySelector('button').addEventListener('click', () => {
      localStorage.removeItem(key);
      location.assign(url.pathname);
    });
  }
  form.addEventListener('input', keep);
  return keep;
}
