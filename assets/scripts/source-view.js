import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdown, markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { searchKeymap } from '@codemirror/search';
import { EditorView, highlightSpecialChars, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const theme = EditorView.theme({
  '&': { fontSize: '0.9rem' },
  '&.cm-focused': { outline: '2px solid var(--link)' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.75' },
  '.cm-content': { padding: '0.7rem 0.4rem', caretColor: 'var(--ink)' },
  '.cm-panels': { background: 'var(--wash)', color: 'var(--ink)' },
});

const colours = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: [tags.link, tags.url], color: 'var(--link)' },
  { tag: tags.monospace, color: 'var(--string)' },
  { tag: [tags.processingInstruction, tags.comment, tags.quote], color: 'var(--quiet)' },
]);

/** Puts CodeMirror in a text area's place. It closes no brackets and completes nothing, which would break a conversion. */
export function createSourceView(textarea, { onChange, onImages }) {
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
      highlightSpecialChars(),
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
      EditorView.updateListener.of(({ docChanged, state }) => {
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
