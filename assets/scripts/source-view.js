import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdown, markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const theme = EditorView.theme({
  '&': { fontSize: '0.9rem' },
  '&.cm-focused': { outline: '2px solid var(--link)' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.75' },
  '.cm-content': { padding: '0.7rem 0.4rem', caretColor: 'var(--ink)' },
  '.cm-gutters': { background: 'var(--wash)', color: 'var(--quiet)', border: '0' },
  '.cm-panels': { background: 'var(--wash)', color: 'var(--ink)', borderColor: 'var(--line)' },
  // CodeMirror's own colours are for a light page.
  '.cm-textfield, .cm-button': {
    border: '1px solid var(--quiet)',
    borderRadius: '4px',
    background: 'var(--paper)',
    color: 'var(--ink)',
    fontSize: '0.8rem',
  },
  '.cm-button:active': { backgroundImage: 'none' },
  '.cm-panel.cm-search': { paddingRight: '1.8rem' },
  '.cm-panel.cm-search label, .cm-dialog label': { display: 'inline-block', fontWeight: '400' },
  '.cm-panel.cm-search [name=close], .cm-dialog-close': { color: 'var(--ink)', padding: '0 0.3rem' },
  '.cm-searchMatch': { backgroundColor: 'color-mix(in srgb, #f5c518 30%, transparent)' },
  '.cm-searchMatch-selected': { outline: '2px solid var(--link)' },
});

const colours = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: [tags.link, tags.url], color: 'var(--link)' },
  { tag: tags.monospace, color: 'var(--string)' },
  { tag: [tags.processingInstruction, tags.comment, tags.quote], color: 'var(--quiet)' },
]);

/** Puts CodeMirror in a text area's place. It closes no brackets and completes nothing, which would break a conversion. */
export function createSourceView(textarea, { phrases, onChange, onCursorMove, onImages }) {
  const takeImages = (event, files, position) => {
    const images = [...files].filter(({ type }) => type.startsWith('image/'));
    if (!images.length) return false;
    event.preventDefault();
    onImages(images, position);
    return true;
  };
  const view = new EditorView({
    doc: textarea.value,
    extensions: [
      history(),
      // At the bottom, the save bar would cover it.
      search({ top: true }),
      EditorState.phrases.of(phrases),
      highlightSpecialChars(),
      lineNumbers(),
      markdown({ base: markdownLanguage, completeHTMLTags: false }),
      syntaxHighlighting(colours),
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': textarea.labels[0].firstChild.textContent, tabindex: '0' }),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.domEventHandlers({
        // A spreadsheet puts a picture of its cells beside their text, and the text is what is meant.
        paste: (event) =>
          !event.clipboardData.types.includes('text/plain') && takeImages(event, event.clipboardData.files),
        drop: (event) => takeImages(event, event.dataTransfer.files, view.posAtCoords(event) ?? undefined),
      }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (selectionSet) onCursorMove();
        if (!docChanged) return;
        textarea.value = state.doc.toString();
        onChange();
      }),
    ],
  });
  textarea.hidden = true;
  textarea.closest('.field').append(view.dom);
  return view;
}

/** Changing the text in the middle of a conversion would break it. */
export async function whenNotComposing(view) {
  while (view.composing) await new Promise((resolve) => setTimeout(resolve, 100));
}
