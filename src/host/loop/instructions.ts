import { existsSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { formatCount, withLineFeeds } from '../../base/text.ts';
import { readText } from '../../client/config/file.ts';
import { Failure, type Finding, findingOf, warning } from '../../client/failures/failure.ts';
import { inHome } from '../home.ts';

const OWN_FILE = 'AGENTS.md';
/** The first that has any text is used. */
const FOLDER_FILES = ['AGENTS.md', 'CLAUDE.md'];
const MAX_CHARACTERS = 50_000;

export interface Instructions {
  /** The file, as it is named to the user. */
  file: string;
  /** What introduces the text to the model. */
  heading: string;
  text: string;
}

function read(path: string): string {
  const text = withLineFeeds(readText(path)).trim();
  if (text.length <= MAX_CHARACTERS) return text;
  throw new Failure('config', `${path} is over the limit of ${formatCount(MAX_CHARACTERS)} characters.`, 'Shorten it.');
}

function readFromFolder(name: string): string {
  // In a cloned repository it could be a link to a private key or to .env, which the model would then be sent.
  const target = realpathSync(name);
  if (!target.startsWith(join(realpathSync('.'), sep)) || !/\.md$/i.test(target))
    throw new Failure(
      'config',
      `${resolve(name)} is a link, and not to a .md file in this folder.`,
      'Copy that file here.',
    );
  return read(resolve(name));
}

/** The user's own file, then the folder's. Someone else may have written the folder's, so a fault in it stops nothing. */
export function loadInstructions(): { instructions: Instructions[]; findings: Finding[] } {
  const own = inHome(OWN_FILE);
  const instructions: Instructions[] = [];
  const findings: Finding[] = [];
  const ownText = existsSync(own) && read(own);
  if (ownText) instructions.push({ file: own, heading: "The user's standing instructions:", text: ownText });

  for (const file of FOLDER_FILES.filter((name) => existsSync(name) && resolve(name) !== own)) {
    try {
      const text = readFromFolder(file);
      if (!text) continue;
      instructions.push({ file, heading: `The instructions of the project in this folder, from ${file}:`, text });
      break;
    } catch (error) {
      const { layer, message, fix } = findingOf(error);
      findings.push(warning(layer, `${message} It is not used.`, fix));
    }
  }
  return { instructions, findings };
}
