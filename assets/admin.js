// Conveniences only: every admin page works without this script.
import './scripts/sending.js';
import './scripts/decision.js';

const localTime = new Intl.DateTimeFormat(document.documentElement.lang, {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
  timeZoneName: 'short',
});
for (const time of document.querySelectorAll('time[data-local]')) {
  time.textContent = localTime.format(new Date(time.dateTime));
}

for (const button of document.querySelectorAll('button[data-copy]')) {
  button.hidden = !navigator.clipboard;
  button.addEventListener('click', async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = button.dataset.copy;
  });
}

for (const form of document.querySelectorAll('form[data-confirm]')) {
  form.addEventListener('submit', (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

// A time to publish is typed in the zone in which this page shows its times.
for (const element of document.querySelectorAll('[data-zone]')) {
  element[element.matches('input') ? 'value' : 'textContent'] = localTime.resolvedOptions().timeZone;
}

addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  // Safari sends the Enter that ends a conversion as a key of its own, which would send the form.
  if (key === 'Enter' && event.keyCode === 229 && !event.isComposing && target.matches('input')) event.preventDefault();
  if (
    ctrlKey ||
    metaKey ||
    altKey ||
    !/^[a-z]$/.test(key) ||
    target.closest('input, textarea, select, [contenteditable]')
  )
    return;
  const control = document.querySelector(`[data-key=${key}]`);
  if (!control) return;
  event.preventDefault();
  // No single key decides anything: a button only gets the focus.
  if (control.matches('a, summary')) control.click();
  control.focus();
});
