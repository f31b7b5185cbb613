import { createSourceView } from './scripts/source-view.js';
import { keepUnsavedText } from './scripts/unsaved-text.js';

const PREVIEW_DELAY_MS = 300;

const form = document.querySelector('[data-editor]');
const words = JSON.parse(form.dataset.words);
const pane = form.querySelector('.live-preview');
const save = form.querySelector('[type=submit]');
const problems = { preview: [], upload: [], storage: [] };

function report(kind, messages) {
  problems[kind] = messages;
  const notices = Object.values(problems)
    .flat()
    .map((textContent) => Object.assign(document.createElement('div'), { className: 'notice caution', textContent }));
  form.querySelector('[data-problems]').replaceChildren(...notices);
}

async function post(path, name, value) {
  const body = new FormData();
  body.set(name, value);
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

async function preview() {
  // Half-converted text is not worth showing, and one request at a time keeps the answers in order.
  if (view.composing || isPreviewing) return schedulePreview();
  const text = view.state.doc.toString();
  if (text === previewed) return;
  isPreviewing = true;
  try {
    const { html, hasDiagram, warnings } = await post('/admin/articles/preview', 'body', text);
    previewed = text;
    pane.firstElementChild.innerHTML = html;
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

async function addImage(file, position = view.state.selection.main.head) {
  const placeholder = `[${words.uploading} ${++uploads}]`;
  view.dispatch({
    changes: { from: position, insert: placeholder },
    selection: { anchor: position + placeholder.length },
  });
  save.disabled = ++uploadsUnderWay > 0;
  report('upload', []);
  const insert = await post('/admin/images', 'image', file).then(
    ({ markdown }) => markdown,
    ({ message }) => report('upload', [message]),
  );
  while (view.composing) await new Promise((resolve) => setTimeout(resolve, 100));
  const from = view.state.doc.toString().indexOf(placeholder);
  if (from >= 0) view.dispatch({ changes: { from, to: from + placeholder.length, insert } });
  save.disabled = --uploadsUnderWay > 0;
}

const keep = await keepUnsavedText(form, () => report('storage', [words.notKept]));
const view = createSourceView(form.elements.body, {
  onChange() {
    keep();
    schedulePreview();
  },
  onImages(files, position) {
    for (const [index, file] of files.entries()) addImage(file, index ? undefined : position);
  },
});

addEventListener('keydown', (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key?.toLowerCase() !== 's') return;
  event.preventDefault();
  save.click();
});
form.elements.image.addEventListener('change', ({ target }) => {
  for (const file of target.files) addImage(file);
  target.value = '';
});
view.scrollDOM.addEventListener('scroll', ({ target }) => {
  pane.scrollTop =
    (target.scrollTop / (target.scrollHeight - target.clientHeight)) * (pane.scrollHeight - pane.clientHeight);
});
pane.hidden = false;
preview();
