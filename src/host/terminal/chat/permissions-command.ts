import { printable } from '../../../base/invisible.ts';
import { EnglishRefusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import type { Host } from '../../loop/host.ts';
import { saveAsLocal } from '../../policy/local-servers.ts';
import { listPermissions, revokePermissions, selectPermissions } from '../../policy/permission-list.ts';
import { heldDataLines, permissionLine, revokedLine, savedAsLocalLine } from '../permission-lines.ts';
import { paint } from '../style.ts';
import { requireTerminal, type SlashCommand } from './slash-command.ts';

function list({ consent: { flags }, conversation }: Host): string[] {
  const listed = listPermissions(conversation.permissions);
  return [
    ...flags.allow.map((pattern) => printable(`   tool ${pattern} (--allow)`)),
    ...flags.allowFlow.map((pattern) => printable(`   flow ${pattern} (--allow-flow)`)),
    ...listed.map(permissionLine),
    ...heldDataLines().map((line) => paint('dim', line)),
    paint('dim', listed.length ? '/permissions revoke NUMBER removes one.' : 'No permission is saved.'),
  ];
}

function revoke({ conversation }: Host, words: string[]): string[] {
  const selected = selectPermissions(listPermissions(conversation.permissions), words);
  revokePermissions(selected, conversation.permissions);
  const remaining = listPermissions(conversation.permissions);
  return selected.map((revoked) => revokedLine(revoked, remaining));
}

function markLocal({ servers }: Host, names: string[]): string[] {
  requireTerminal('ringi permissions local SERVER');
  const configs = names.map((name) => {
    const config = servers.all.find((server) => server.name === name)?.connection?.config;
    if (!config) throw new EnglishRefusal(`No usable server is named ${quote(name)}. See /servers.`, 'not_found');
    return config;
  });
  saveAsLocal(configs);
  return configs.map(savedAsLocalLine);
}

export const permissionsCommand: SlashCommand = {
  help: 'list what is allowed; also revoke NUMBER, or local SERVER',
  run(host, rest) {
    if (!rest) return list(host);
    const [action, ...words] = rest.split(/\s+/);
    if (action === 'revoke' && words.length) return revoke(host, words);
    if (action === 'local' && words.length) return markLocal(host, words);
    throw new EnglishRefusal('Write /permissions, /permissions revoke NUMBER or /permissions local SERVER.');
  },
};
