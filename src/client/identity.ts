import type { Implementation } from '@modelcontextprotocol/client';
import { oneLine, shorten } from '../base/text.ts';
import { type Finding, info } from './failures/failure.ts';

/** Says who answered, and in which revision. */
export function identityFinding(server: Implementation | undefined, revision: string | undefined): Finding {
  const { name = 'An unnamed server', version = '' } = server ?? {};
  return info('protocol', `${shorten(oneLine(`${name} ${version}`), 100)} speaks revision ${revision}.`);
}
