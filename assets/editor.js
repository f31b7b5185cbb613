import { pickCoverInPlace } from './scripts/cover-picker.js';
import { element } from './scripts/element.js';
import { followFindings } from './scripts/findings.js';
import { offerPlayers } from './scripts/players.js';
import { createSaver } from './scripts/save-in-place.js';
import { isSending } from './scripts/sending.js';
import { createSourceView, whenNotComposing } from './scripts/source-view.js';
import { hasUnsavedText, keepUnsavedText } from './scripts/unsaved-text.js';

const PREVIEW_DELAY_MS = 300;
const CURSOR_MARGIN_PX = 16;

const form = document.querySelector('[data-editor]');
const words = JSON.parse(form.dataset.words);
const pane = form.querySelector('.live-preview');
const bar = form.querySelector('.save-bar');
const save = bar.querySelector('button');
const saveState = bar.querySelector('[data-save-state]');
const problems = { preview: [], upload: [], storage: [] };

function notice(kind, textContent) {
  return element('div', { className: `notice ${kind}`, textContent });
}

function report(kind, messages) {
  problems[kind] = messages;
  const notices = Object.values(problems)
    .flat()
    .map((message) => notice('caution', message));
  form.querySelector('[data-problems]').replaceChildren(...notices);
}

async function post(path, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const response = await fetch(path, {
    method: 'POST',
    body,
    headers: { accept: 'application/json' },
    redirect: 'manual',
  }).catch(() => undefined);
  if (response?.type === 'opaqueredirect') throw new Error(words.signedOut);
  const answer = await response?.json().catch(() => undefined);
  if (!answer || answer.error) throw new Error(answer?.error ?? words.offline);
  return answer;
}

let timer;
let previewed;
let isPreviewing = false;

function schedulePreview() {
  clearTimeout(timer);
  timer = setTimeout(preview, PREVIEW_DELAY_MS);
}

/** Only when it differs, so that it keeps the focus and stays unfolded. */
function showFetchPanel(html) {
  const part = form.querySelector('[data-saved-part=fetch]');
  const next = element('div', { innerHTML: html });
  if (part && next.textContent !== part.textContent && !isSending()) part.replaceChildren(...next.childNodes);
}

async function preview() {
  // Half-converted text is not worth showing, and one request at a time keeps the answers in order.
  if (view.composing || isPreviewing) return schedulePreview();
  const id = /\/articles\/(\d+)/.exec(form.action)?.[1] ?? '';
  const typed = { id, body: view.state.doc.toString(), cover_image: form.elements.cover_image.value };
  if (typed.body === previewed?.body && typed.cover_image === previewed.cover_image) return;
  isPreviewing = true;
  try {
    const { html, hasDiagram, warnings, fetchPanel } = await post('/admin/articles/preview', typed);
    previewed = typed;
    pane.querySelector('.prose').innerHTML = html;
    offerPlayers(pane);
    showFetchPanel(fetchPanel);
    report('preview', warnings);
    if (hasDiagram) await (await import('./scripts/draw-diagrams.js')).drawDiagrams(pane);
  } catch ({ message }) {
    report('preview', [message]);
  } finally {
    isPreviewing = false;
  }
}

let uploads = 0;
let uploadsUnderWay = 0;

/** `use` is given the image, or nothing if it was refused. The form can't be saved meanwhile. */
async function upload(file, use) {
  uploadsUnderWay++;
  save.disabled = true;
  report('upload', []);
  await use(await post('/admin/images', { image: file }).catch(({ message }) => report('upload', [message])));
  uploadsUnderWay--;
  save.disabled = uploadsUnderWay > 0;
}

function addImage(file, position = view.state.selection.main.head) {
  const placeholder = `[${words.uploading} ${++uploads}]`;
  view.dispatch({
    changes: { from: position, insert: placeholder },
    selection: { anchor: position + placeholder.length },
  });
  upload(file, async (image) => {
    await whenNotComposing(view);
    const from = view.state.doc.toString().indexOf(placeholder);
    if (from >= 0) view.dispatch({ changes: { from, to: from + placeholder.length, insert: image?.markdown } });
  });
}

/** The save bar lies over the page, and CodeMirror takes a line under it to be in view. */
function uncoverCursor() {
  const cursor = view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
  const { top, bottom } = bar.getBoundingClientRect();
  const isInEditor = cursor && cursor.top < view.scrollDOM.getBoundingClientRect().bottom;
  if (isInEditor && cursor.bottom > top && cursor.top < bottom) scrollBy(0, cursor.bottom - top + CURSOR_MARGIN_PX);
}

function uncoverField() {
  if (document.activeElement.matches('input'))
    document.activeElement.closest('.field')?.scrollIntoView({ block: 'nearest' });
}

function forgetSaved() {
  for (const done of saveState.querySelectorAll('.done')) done.remove();
}

const keep = await keepUnsavedText(form, () => report('storage', [words.notKept]));
const view = createSourceView(form.elements.body, {
  phrases: words.phrases,
  onChange() {
    keep();
    forgetSaved();
    schedulePreview();
  },
  // After the frame in which CodeMirror does its own scrolling.
  onCursorMove: () => requestAnimationFrame(() => setTimeout(uncoverCursor)),
  onImages(files, position) {
    for (const [index, file] of files.entries()) addImage(file, index ? undefined : position);
  },
});
const saveInPlace = createSaver(form, view, {
  words,
  keep,
  show: (kind, message, detail) => saveState.replaceChildren(notice(kind, message), detail ?? ''),
});

addEventListener('keydown', (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key?.toLowerCase() !== 's') return;
  event.preventDefault();
  if (!save.disabled && !event.repeat && form.checkVisibility?.() !== false) saveInPlace().then(uncoverField);
});
// On the document, since a save replaces the toolbar.
document.addEventListener('click', async (event) => {
  const link = event.target.closest('[data-saves-first], [data-needs-saved-text]');
  if (!link || !hasUnsavedText(form)) return;
  const savesFirst = link.hasAttribute('data-saves-first');
  if (savesFirst || !confirm(words.notIncluded)) event.preventDefault();
  if (savesFirst && !save.disabled && (await saveInPlace())) document.querySelector('[data-saves-first]')?.click();
});
form.addEventListener('input', forgetSaved);
form.elements.cover_image.addEventListener('input', schedulePreview);
// The buttons that fetch also save, which has to wait for an upload.
form.addEventListener('submit', (event) => save.disabled && event.preventDefault());
addEventListener('submit', ({ submitter, defaultPrevented }) => {
  if (submitter?.dataset.fetches && !defaultPrevented)
    saveState.replaceChildren(notice('progress', submitter.dataset.fetches));
});
form.elements.image.addEventListener('change', ({ target }) => {
  for (const file of target.files) addImage(file);
  target.value = '';
});
pickCoverInPlace(form, upload);
new ResizeObserver(() => {
  document.documentElement.style.scrollPaddingBottom = `${bar.offsetHeight + CURSOR_MARGIN_PX}px`;
  uncoverCursor();
  uncoverField();
}).observe(bar);
followFindings(view, form.elements.body);

view.scrollDOM.addEventListener('scroll', ({ target }) => {
  pane.scrollTop =
    (target.scrollTop / (target.scrollHeight - target.clientHeight)) * (pane.scrollHeight - pane.clientHeight);
});
pane.hidden = false;
preview();
