import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { RINGI } from './command.ts';
import { programs, scratchFolder } from './needs.ts';

/** A "browser" that only notes the URL that it is given, in the file `opened`. */
export function noteTakingBrowser(place) {
  place.write('browser', `#!/bin/sh\necho "$1" >> '${place.cwd}/opened'\n`);
  chmodSync(join(place.cwd, 'browser'), 0o755);
  place.env.BROWSER = join(place.cwd, 'browser');
}

/** Runs Ringi in a real terminal, on a tmux server of this test's own. */
export function inTerminal(place, args, { pipe, columns = 160, rows = 200 } = {}) {
  const socket = join(scratchFolder(), 'tmux');
  const env = { PATH: process.env.PATH, HOME: place.cwd, LANG: 'C.UTF-8', ...place.env };
  const tmux = (...words) =>
    execFileSync(programs.tmux, ['-u', '-S', socket, '-f', '/dev/null', ...words], { env, encoding: 'utf8' });
  const script = `${pipe ? `echo ${pipe} | ` : ''}"$@"; echo "exited $?"; sleep 600`;
  tmux(
    'new-session',
    '-d',
    '-x',
    `${columns}`,
    '-y',
    `${rows}`,
    '-c',
    place.cwd,
    'sh',
    '-c',
    script,
    'sh',
    ...(place.installed ? [place.installed] : [process.execPath, RINGI]),
    ...args,
  );
  onTestFinished(() => tmux('kill-server'));

  const screen = () => tmux('capture-pane', '-p', '-J', '-S', '-').trimEnd();
  const lastLine = () => screen().split('\n').at(-1);
  return {
    screen,
    press: (key) => tmux('send-keys', key),
    type: (text) => tmux('send-keys', '-l', text),
    paste(text) {
      tmux('set-buffer', text);
      tmux('paste-buffer', '-p');
    },
    sees: (expected) => expect.poll(screen).toMatch(expected),
    /** Waits for a prompt at the cursor, answers it, and waits until the answer was taken. */
    async answer(prompt, text) {
      await expect.poll(() => (lastLine().trim() === prompt ? prompt : screen())).toBe(prompt);
      const lines = screen().split('\n').length;
      tmux('send-keys', '-l', `${text}\r`);
      await expect.poll(() => screen().split('\n').length).toBeGreaterThan(lines);
    },
  };
}
