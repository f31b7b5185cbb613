// Conveniences only: every admin page works without this script.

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

// A form that is sent twice would make two articles, or be refused for what it has just done.
const RESEND_MS = 10_000;
let sentAt = -RESEND_MS;
const isSending = () => performance.now() - sentAt < RESEND_MS;
addEventListener('submit', (event) => {
  if (isSending()) event.preventDefault();
  if (!event.defaultPrevented && event.target.method === 'post') sentAt = performance.now();
});
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) sentAt = -RESEND_MS;
});

// This page has just taken another's place, so the second half of a double click would decide it unread.
if (document.querySelector('[data-just-decided]')) {
  for (const { style } of document.querySelectorAll('.decision button')) {
    style.pointerEvents = 'none';
    setTimeout(() => style.removeProperty('pointer-events'), 700);
  }
}

const fix = document.querySelector('[data-fix]');
const note = document.querySelector('.decision [name=note]');
const hasFix = () =>
  [...(fix?.querySelectorAll('input, textarea') ?? [])].some(({ value, defaultValue }) => value !== defaultValue);
document.querySelector('.decision [data-key=a]')?.addEventListener('click', (event) => {
  if (!hasFix()) return;
  event.preventDefault();
  fix.open = true;
  alert(fix.dataset.fix);
});
fix?.addEventListener('formdata', ({ formData }) => note && formData.set('note', note.value));
// One stray j would otherwise throw them away.
addEventListener('beforeunload', (event) => {
  if (!isSending() && (hasFix() || note?.value)) event.preventDefault();
});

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
