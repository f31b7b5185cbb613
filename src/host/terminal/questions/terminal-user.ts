import { contentOf } from '../../content.ts';
import type { User } from '../../user.ts';
import { openInBrowser } from '../browser.ts';
import { EndOfInput, type Keyboard } from '../keyboard.ts';
import type { Screen } from '../screen.ts';
import { paint } from '../style.ts';
import { visibleLine } from '../visible-text.ts';
import { askAboutCall } from './call-question.ts';
import { Declined, Dialog } from './dialog.ts';
import { askAboutFolder } from './folder-question.ts';
import { askToFillForm } from './form-question.ts';

/** `current` returns the signal that Ctrl-C aborts at this moment. */
export function terminalUser(keyboard: Keyboard, screen: Screen, current: () => AbortSignal): User {
  /** Ctrl-D gives the answer `no`, as does n at the end of a page. */
  function ask<Answer>(
    no: Answer,
    callerSignal: AbortSignal,
    question: (dialog: Dialog) => Promise<Answer>,
  ): Promise<Answer> {
    return screen
      .hold(() => {
        // A server may ask outside any call, and Ctrl-C must withdraw that question too.
        const signal = AbortSignal.any([callerSignal, current()]);
        signal.throwIfAborted();
        return question(new Dialog(keyboard, signal));
      })
      .catch((error) => {
        if (error instanceof EndOfInput || error instanceof Declined) return no;
        throw error;
      });
  }

  return {
    approveFolder: (file, entries, hasChanged) =>
      ask(false, current(), (dialog) => askAboutFolder(dialog, file, entries, hasChanged)),
    approveCall: (question, signal) =>
      ask({ isAllowed: false, reason: '' }, signal, (dialog) => askAboutCall(dialog, question)),
    fillForm: (server, form, signal) =>
      ask({ action: 'cancel' }, signal, (dialog) => askToFillForm(dialog, server, form)),

    approveAttachment: (server, uri, signal) =>
      ask(false, signal, (dialog) => {
        dialog.title(`Attach this from the server ${server}?`);
        dialog.quote(uri);
        dialog.caution('Your message has pasted text, which someone else may have written.');
        return dialog.confirm('attach it');
      }),

    provideInput: (server, input) =>
      ask('', current(), async (dialog) => {
        dialog.title(`The server ${server} needs a value:`);
        if (input.description) dialog.quote(input.description);
        const label = visibleLine(
          input.default && !input.password ? `${input.id} (default ${input.default})` : input.id,
        );
        return (await dialog.text(label, input.password)) || (input.default ?? '');
      }),

    openPage: (server, reason, url, signal) =>
      ask(false, signal, async (dialog) => {
        dialog.title(`The server ${server} asks you to open a page:`);
        dialog.quote(reason);
        dialog.link(url);
        dialog.caution(
          `The site is ${url.host}.${url.hostname.includes('xn--') ? ' Its name is in Punycode, and may imitate another.' : ''}`,
        );
        const agrees = await dialog.confirm('open it in the browser');
        if (agrees) await openInBrowser(url);
        return agrees;
      }),

    approveSampling: (server, { systemPrompt, messages, maxTokens }, signal) =>
      ask(false, signal, (dialog) => {
        dialog.title(`The server ${server} asks to use your model:`);
        if (systemPrompt) dialog.quote(systemPrompt, paint('cyan', 'system: '));
        for (const { role, content } of messages)
          dialog.quote(contentOf([content].flat()).text, paint('cyan', `${role}: `));
        dialog.caution(`The model sees only this. Its answer, of up to ${maxTokens} tokens, goes to ${server}.`);
        return dialog.confirm('once');
      }),
  };
}
