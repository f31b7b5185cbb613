import { EnglishRefusal } from '../base/refusal.ts';
import { readStandardInput } from './standard-input.ts';

/** Never a flag, since arguments show in the process list and in shell history. */
export async function askSecret(message: string, otherWay: string): Promise<string> {
  if (!process.stdin.isTTY) throw new EnglishRefusal(`There is no terminal to ask for a secret. ${otherWay}`);
  const { isCancel, password } = await import('@clack/prompts');
  const answer = await password({ message, output: process.stderr });
  if (isCancel(answer)) throw new EnglishRefusal('Cancelled.');
  return answer ?? '';
}

export async function readPassword(fromStdin: boolean | undefined): Promise<string> {
  if (fromStdin) return (await readStandardInput()).replace(/[\r\n]+$/, '');
  const ask = (message: string): Promise<string> => askSecret(message, 'Use --password-stdin.');
  const first = await ask('Password');
  if (first !== (await ask('The same again')))
    throw new EnglishRefusal('The two passwords differ. Nothing was changed.');
  return first;
}
