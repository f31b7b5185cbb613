import { isSending } from './sending.js';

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
