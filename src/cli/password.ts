import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { Refusal } from '../base/refusal.ts';

/** Never a flag, since arguments show in the process list and in shell history. */
export async function readPassword(fromStdin: boolean | undefined): Promise<string> {
  if (fromStdin) return decodeLine(await buffer(process.stdin));
  if (!process.stdin.isTTY) throw new Refusal('There is no terminal to ask for a password. Use --password-stdin.');

  const { isCancel, password } = await import('@clack/prompts');
  async function ask(message: string): Promise<string> {
    const answer = await password({ message, output: process.stderr });
    if (isCancel(answer)) throw new Refusal('Cancelled.');
    return answer ?? '';
  }
  const first = await ask('Password');
  if (first !== (await ask('The same again'))) throw new Refusal('The two passwords differ. Nothing was changed.');
  return first;
}

function decodeLine(bytes: Uint8Array): string {
  // Decoded loosely, Shift_JIS would set a password that nobody can type.
  if (!isUtf8(bytes)) throw new Refusal('The password on standard input is not UTF-8. Save it as UTF-8.');
  return new TextDecoder().decode(bytes).replace(/[\r\n]+$/, '');
}
