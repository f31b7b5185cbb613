import { EnglishRefusal } from '../../../base/refusal.ts';
import { listPermissions, revokePermission } from '../../policy/saved-permissions.ts';
import { permissionsOverview } from '../overviews.ts';
import { visibleLine } from '../visible-text.ts';
import type { SlashCommand } from './slash-command.ts';

export const permissionsCommand: SlashCommand = {
  help: 'list what is allowed; revoke NUMBER removes one',
  run(host, rest) {
    if (!rest) return permissionsOverview(host);
    const label = listPermissions()[Number(/^revoke (\d+)$/.exec(rest)?.[1]) - 1];
    if (!label) throw new EnglishRefusal('Write /permissions revoke NUMBER, with a number from /permissions.');
    revokePermission(label);
    return [`Revoked ${visibleLine(label)}.`];
  },
};
