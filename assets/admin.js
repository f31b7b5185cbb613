// Conveniences only: every admin page works without this script.

const localTime = new Intl.DateTimeFormat(undefined, {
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
    button.textContent = 'Copied';
  });
}

for (const form of document.querySelectorAll('form[data-confirm]')) {
  form.addEventListener('submit', (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

const warnOfUnsavedText = (event) => event.preventDefault();
for (const form of document.querySelectorAll('form[data-guard-unsaved]')) {
  form.addEventListener('input', () => addEventListener('beforeunload', warnOfUnsavedText));
  form.addEventListener('submit', () => removeEventListener('beforeunload', warnOfUnsavedText));
}
