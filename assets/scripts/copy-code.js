import { element } from './element.js';

const WORDS = {
  en: { copy: 'Copy code', copyNew: 'Copy the changed code', copied: 'Copied', selected: 'Selected for you to copy' },
  ja: {
    copy: 'コードをコピー',
    copyNew: '変更後のコードをコピー',
    copied: 'コピーしました',
    selected: '選択したコードをコピーしてください',
  },
};
const ICON =
  '<svg viewBox="0 0 16 16" aria-hidden="true"><rect x="5.5" y="5.5" width="9" height="9" rx="1.5"/><path d="M3.5 10.5h-2v-9h9v2"/></svg>';
const STATUS_MS = 2500;

/** What a diff leaves. Nothing for a patch, which is of use as it is, or where a line lacks the column for the sign. */
function codeAfter(diff) {
  const lines = diff.split('\n');
  if (lines.some((line) => /^(?:[^-+ ]|--- |\+\+\+ )/.test(line))) return undefined;
  const hasGap = lines.every((line) => /^.?$|^. /.test(line)) && lines.some((line) => /^. \S/.test(line));
  const kept = lines.filter((line) => !line.startsWith('-'));
  return kept.map((line) => line.slice(hasGap ? 2 : 1)).join('\n');
}

export function addCopyButton(pre) {
  const words = WORDS[pre.closest('[lang]')?.lang] ?? WORDS.en;
  // Without the last line break, which would make a shell run the command.
  const shown = pre.textContent.replace(/\n$/, '');
  const changed = pre.querySelector('.line-added, .line-removed') && codeAfter(shown);
  const title = changed ? words.copyNew : words.copy;
  const button = element('button', {
    type: 'button',
    className: 'copy-code',
    title,
    ariaLabel: title,
    innerHTML: ICON,
  });
  const status = element('span', { className: 'copy-status', role: 'status' });
  let timer;
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(changed || shown);
      status.textContent = words.copied;
    } catch {
      // A page that came over plain HTTP has no clipboard.
      getSelection().selectAllChildren(pre);
      status.textContent = words.selected;
    }
    clearTimeout(timer);
    timer = setTimeout(() => status.replaceChildren(), STATUS_MS);
  });
  if (!pre.matches('.named-code > pre')) {
    const block = element('div', { className: 'code-block' });
    pre.replaceWith(block);
    block.append(pre);
  }
  pre.after(button, status);
}
