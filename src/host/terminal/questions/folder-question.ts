import type { Entry } from '../../../client/config/entry.ts';
import { referencesIn } from '../../../client/config/variables.ts';
import { paint } from '../style.ts';
import { visibleLine } from '../visible-text.ts';
import type { Dialog } from './dialog.ts';

function describe(entry: Entry): string[] {
  const word = (text: string): string => (/^[\w@%+=:,./${}-]+$/.test(text) ? text : JSON.stringify(text));
  const pairs = (label: string, values: object = {}): string[] =>
    Object.entries(values).map(([name, value]) => `${label} ${name} = ${word(String(value))}`);
  const isLocal = entry.transport === 'stdio';
  return [
    isLocal ? `runs ${[entry.target, ...entry.args].map(word).join(' ')}` : `connects to ${entry.target}`,
    ...(entry.cwd ? [`in the folder ${word(entry.cwd)}`] : []),
    ...(entry.envFile ? [`with every variable in the file ${word(entry.envFile)}`] : []),
    ...pairs('with the variable', entry.env),
    ...pairs('with the header', entry.headers),
    ...pairs('with the OAuth setting', entry.oauth),
  ];
}

export function askAboutFolder(dialog: Dialog, file: string, entries: Entry[], hasChanged: boolean): Promise<boolean> {
  dialog.title(`Use the servers in ${visibleLine(file)}?`);
  for (const entry of entries) {
    dialog.body(paint('bold', entry.name));
    for (const line of describe(entry)) dialog.body(`  ${visibleLine(line)}`);
    for (const { name, isInput, place } of referencesIn(entry)) {
      const what = isInput ? `what you type for "${name}"` : `your $${name}`;
      dialog.body(paint('red', visibleLine(`  sends ${what} to ${entry.target}, in ${place}`)));
    }
  }
  dialog.caution(
    `${hasChanged ? 'The file has changed since you approved it. ' : ''}Its commands run as you, with no sandbox.`,
  );
  return dialog.confirm('use them until the file changes');
}
