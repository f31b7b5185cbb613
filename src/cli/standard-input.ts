import { EnglishRefusal } from '../base/refusal.ts';
import { printNote } from './output.ts';

const MAX_MB = 10;

export async function readStandardInput(): Promise<string> {
  // A caller that leaves the pipe open would otherwise see a hang with no cause.
  const hint = setTimeout(
    () => printNote('Waiting for standard input to end. If there is none, add < /dev/null.'),
    3000,
  );
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    clearTimeout(hint);
    size += chunk.length;
    if (size > MAX_MB * 2 ** 20)
      throw new EnglishRefusal(`Standard input is over the limit of ${MAX_MB} MB.`, 'too_large');
    chunks.push(chunk);
  }
  clearTimeout(hint);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new EnglishRefusal('Standard input is not UTF-8. Convert it first, with iconv for instance.');
  }
}
