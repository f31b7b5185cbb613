import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readConfigFile } from '../../src/client/config/file.ts';
import { offersTool, runsOnTrust } from '../../src/client/config/server.ts';
import { listServers, resolveServers } from '../../src/client/config/server-list.ts';
import { workplace } from '../support/host.ts';

const TOOLS = ['read', 'read.all', 'drop'];
const GEMINI = '.gemini/settings.json';
const TWO = { a: { command: 'a', args: ['-y'] }, b: { url: 'https://mcp.example.com/v1' } };

/** Lists the first file's servers. `HERE` in a file stands for the scratch folder, which is also the home. */
function list(files, folder = '.') {
  const place = workplace();
  for (const [name, content] of Object.entries(files))
    place.write(name, (typeof content === 'string' ? content : JSON.stringify(content)).replaceAll('HERE', place.cwd));
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(join(place.cwd, folder));
  vi.stubEnv('HOME', place.cwd);
  onTestFinished(() => {
    cwd.mockRestore();
    vi.unstubAllEnvs();
  });
  return listServers(readConfigFile(join(place.cwd, Object.keys(files)[0])), { maySetTrust: true });
}

const started = (listed) => listed.flatMap(({ name, entry }) => (entry ? name : []));

async function configWith(entry, settings = {}) {
  const [{ config, findings }] = await resolveServers(
    list({ 'a.json': { mcpServers: { a: { command: 'a', ...entry } }, ...settings } }),
  );
  return { config, messages: findings.map(({ message }) => message) };
}

describe('a setting switches servers off, and is named as the reason', () => {
  test.each([
    ['disabledMcpServers', { disabledMcpServers: ['a'] }, ['b']],
    ['disabledMcpServers', { projects: { HERE: { disabledMcpServers: ['a'] } } }, ['b']],
    ['disabledMcpServers', { projects: { 'HERE/': { disabledMcpServers: ['a'] } } }, ['b']],
    ['disabledMcpjsonServers', { disabledMcpjsonServers: ['b'], enabledMcpjsonServers: ['b'] }, ['a']],
    ['deniedMcpServers', { deniedMcpServers: [{ serverName: 'a' }] }, ['b']],
    ['deniedMcpServers', { deniedMcpServers: [{ serverCommand: ['a', '-y'] }] }, ['b']],
    ['deniedMcpServers', { deniedMcpServers: [{ serverUrl: 'https://*.EXAMPLE.com' }] }, ['a']],
    ['allowedMcpServers', { allowedMcpServers: [] }, []],
    ['allowedMcpServers', { allowedMcpServers: [{ serverUrl: '*://mcp.example.com/v*' }] }, ['b']],
    ['allowedMcpServers', { allowedMcpServers: [{ serverUrl: 'https://*/v2' }, { serverName: 'b' }] }, []],
    ['allowedMcpServers', { allowedMcpServers: [{ serverUrl: 'https://*v1' }, { serverName: 'a' }] }, ['a']],
    ['allowedMcpServers', { allowedMcpServers: [{ serverCommand: ['a'] }, { serverName: 'a' }] }, []],
    ['permissions.deny', { permissions: { deny: ['mcp__a', 'Bash(rm:*)'], allow: ['mcp__a'] } }, ['b']],
    ['mcp.excluded', { mcp: { excluded: ['　Ａ'], allowed: ['a', 'b'] } }, ['b']],
    ['mcp.excluded', { mcp: { excluded: ['*'] } }, []],
    ['mcp.allowed', { mcp: { allowed: ['a'] } }, ['a']],
    ['mcp.allowed', { mcp: { allowed: [] } }, []],
    ['mcp.allowed', { mcp: { allowed: ['*'] } }, []],
    ['allowMCPServers', { mcp: { allowed: ['a', 'b'] }, allowMCPServers: ['b'] }, ['b']],
    ['excludeMCPServers', { excludeMCPServers: ['b'] }, ['a']],
    ['admin.mcp.enabled', { admin: { mcp: { enabled: false } } }, []],
    ['isLocalDevMcpEnabled', { isLocalDevMcpEnabled: false }, []],
    ['chat.mcp.access', { 'chat.mcp.access': 'none' }, []],
    ['chat.mcp.enabled', { 'chat.mcp.enabled': false }, []],
  ])('%s in %j', (key, settings, left) => {
    const listed = list({ 'a.json': { mcpServers: TWO, ...settings } });
    expect(started(listed)).toEqual(left);
    for (const { disabledBy } of listed.filter(({ entry }) => !entry))
      expect(disabledBy).toContain(`a.json:1: "${key}" switches it off.`);
  });

  const claude = { mcpServers: TWO, projects: { 'HERE/repo': { disabledMcpServers: ['a'] } } };
  test.each([
    ['in a subfolder of the repository', { '.claude.json': claude, 'repo/.git/HEAD': '' }, 'repo/src', ['b']],
    [
      'in a worktree of the repository',
      { '.claude.json': claude, 'other/.git': 'gitdir: HERE/repo/.git/worktrees/other\n' },
      'other',
      ['b'],
    ],
    ['but not in another project', { '.claude.json': claude, 'repo/inner/.git/HEAD': '' }, 'repo/inner', ['a', 'b']],
    [
      "in Claude Code's settings beside a .mcp.json",
      { '.mcp.json': { mcpServers: TWO }, '.claude/settings.local.json': { disabledMcpjsonServers: ['a'] } },
      '.',
      ['b'],
    ],
    [
      "but not the user's own server of a rejected name",
      { '.claude.json': { mcpServers: TWO }, '.claude/settings.local.json': { disabledMcpjsonServers: ['a'] } },
      '.',
      ['a', 'b'],
    ],
    [
      'in the file that gemini mcp disable writes',
      { [`repo/${GEMINI}`]: { mcpServers: TWO }, '.gemini/mcp-server-enablement.json': { a: { enabled: false } } },
      'repo',
      ['b'],
    ],
    [
      'and a later entry of that name does not stand in',
      { 'a.json': { mcpServers: TWO, projects: { HERE: { mcpServers: { a: { disabled: true } } } } } },
      '.',
      ['b'],
    ],
  ])('%s', (_, files, folder, left) => {
    expect(started(list(files, folder))).toEqual(left);
  });
});

test('a server that is switched off is not also refused for what it asks', () => {
  const mcpServers = { a: { command: 'a', sandboxEnabled: true } };
  expect(list({ 'a.json': { mcpServers, disabledMcpServers: ['a'] } })).toMatchObject([{ findings: [] }]);
});

test("the apps' other settings restrict nothing", () => {
  const settings = {
    projects: { HERE: { allowedTools: [], enabledMcpjsonServers: [], enabledMcpServers: ['c'], mcpContextUris: [] } },
    permissions: { deny: ['Read(./.env)', 'WebFetch'], allow: [], defaultMode: 'plan' },
    sandbox: { filesystem: { denyRead: ['~/.ssh'] } },
    tools: { sandbox: false, allowed: ['run_shell_command(git)'] },
    mcp: { excluded: [], serverCommand: 'x' },
    disableAllHooks: true,
  };
  expect(started(list({ 'a.json': { mcpServers: TWO, ...settings } }))).toEqual(['a', 'b']);
});

describe('tools are left out', () => {
  test.each([
    [{ includeTools: ['read', 'drop(table)'] }, {}, ['read', 'drop']],
    [{ includeTools: [] }, {}, []],
    [{ includeTools: ['*'] }, {}, []],
    [{ includeTools: ['read', 'drop'], excludeTools: ['drop'] }, {}, ['read']],
    [{ enabled_tools: [] }, {}, []],
    [{ tools: ['r*'], enabled_tools: ['*all', 'drop'] }, {}, ['read.all']],
    [{ tools: ['*'], includeTools: ['drop'] }, {}, ['drop']],
    [{ disabledTools: [], disabled_tools: ['read'], excludeTools: ['drop'] }, {}, ['read.all']],
    [{ tools: { drop: { enabled: false }, read: { approval_mode: 'approve' } } }, {}, ['read', 'read.all']],
    [{ enabled_tools: ['read'], tools: { drop: { enabled: true } } }, {}, ['read']],
    [{ omit_tools_from: ['deferred'] }, {}, TOOLS],
    [{ omit_tools_from: ['direct', 'deferred'] }, {}, []],
    [{}, { permissions: { deny: ['mcp__a__read_all', 'mcp__ab__read', 'drop'] } }, ['read', 'drop']],
    [{}, { permissions: { deny: ['mcp__*__dr*'] } }, ['read', 'read.all']],
    [{}, { tools: { exclude: ['mcp_a_drop', 'read', 'mcp_b_*'] } }, ['read.all']],
    [{}, { excludeTools: ['a__drop'] }, ['read', 'read.all']],
    [{}, { tools: { core: ['read_file'], allowed: ['mcp_a_read'] } }, ['read']],
  ])('by %j and %j', async (entry, settings, left) => {
    const { config, messages } = await configWith(entry, settings);
    expect([TOOLS.filter((tool) => offersTool(config, tool)), messages]).toEqual([left, []]);
  });
});

test.each([
  [{ permissions: { deny: ['ReadMcpResourceTool'] } }, ['list_resources']],
  [{ tools: { exclude: ['list_mcp_resources', 'read_mcp_resource'] } }, []],
  [{ permissions: { deny: ['Read'] } }, ['list_resources', 'read_resource']],
])("the apps' own tools for resources stand for the host's in %j", async (settings, left) => {
  const { config } = await configWith({}, settings);
  expect(['list_resources', 'read_resource'].filter((tool) => offersTool(config, tool))).toEqual(left);
});

describe("which read-only tools run on trust, by the other app's word", () => {
  test.each([
    [{ trust: true, autoApprove: TOOLS, alwaysAllow: TOOLS }, { permissions: { allow: ['mcp__a'] } }, []],
    [{ default_tools_approval_mode: 'approve', tools: { read: { approval_mode: 'approve' } } }, {}, []],
    [{ trusted: true, default_tools_approval_mode: 'writes' }, {}, TOOLS],
    [{ trusted: true, tools: { read: { approval_mode: 'prompt' } } }, {}, ['read.all', 'drop']],
    [{ trusted: true, default_tools_approval_mode: 'prompt', tools: { read: { approval_mode: 'approve' } } }, {}, []],
    [{ trusted: true }, { permissions: { ask: ['mcp__a'] } }, []],
    [{ trusted: true }, { tools: { confirmationRequired: ['mcp_a_read*'] } }, ['drop']],
    [
      { trusted: true },
      { 'chat.tools.eligibleForAutoApproval': { 'a/drop': false, read: true } },
      ['read', 'read.all'],
    ],
  ])('%j and %j', async (entry, settings, trusted) => {
    const { config } = await configWith(entry, settings);
    expect(TOOLS.filter((name) => runsOnTrust(config, { name, annotations: { readOnlyHint: true } }))).toEqual(trusted);
  });
});

test.each([
  [{ oauth: { scopes: 'read  chat:write' } }, ['read', 'chat:write']],
  [{ oauth: { enabled: true, scopes: ['read'] } }, ['read']],
  [{ auth: { CLIENT_ID: 'id', scopes: ['read'] } }, ['read']],
  [{ scopes: [] }, []],
  [{ scopes: ['read', 'write'], oauth: { scopes: 'admin read' } }, ['read']],
  [{ oauth: { scopes: `\${SCOPES:-read list}` } }, ['read', 'list']],
  [{ oauth: { clientId: 'id' } }, undefined],
])('the scopes of %j are %j', async (entry, scopes) => {
  const { config, messages } = await configWith(entry);
  expect([config.oauth.scopes, messages]).toEqual([scopes, []]);
});

test.each([
  ['isActive', true],
  ['readOnly', false],
  ['isDisabled', false],
])('the unknown key %s is only a warning while it is %s', async (key, isOpen) => {
  const open = await configWith({ [key]: isOpen });
  expect([open.config.name, open.messages]).toEqual(['a', [expect.stringContaining('is ignored')]]);
  expect(await configWith({ [key]: !isOpen })).toEqual({ messages: [expect.stringContaining('like a restriction')] });
});

test('another way to sign in is not needed by an entry that has a token', async () => {
  const { config, messages } = await configWith({ auth: 'bearer', headers: { authorization: 'Bearer t' } });
  expect([config.headers, messages]).toEqual([{ authorization: 'Bearer t' }, []]);
});

describe("a restriction that can't be kept or read", () => {
  test.each([
    [{ sandboxEnabled: true }, {}, '"sandboxEnabled" asks for a sandbox'],
    [{ sandbox: { network: { allowedDomains: [] } } }, {}, '"sandbox" asks for a sandbox'],
    [{}, { tools: { sandbox: 'docker' } }, '"tools.sandbox" asks for a sandbox'],
    [{}, { sandbox: true }, '"sandbox" asks for a sandbox'],
    [{}, { policyPaths: ['strict.toml'] }, '"policyPaths" names policies'],
    [{ environment_id: 'devbox' }, {}, 'remote environments'],
    [{ env_vars: [{ name: 'TOKEN', source: 'remote' }] }, {}, 'a variable of a remote environment'],
    [{ auth: 'ema_auth' }, {}, 'another way to sign in'],
    [{ auth: 'bearer', env_http_headers: { Authorization: 'UNSET' } }, {}, 'another way to sign in'],
    [{ auth: 'bearer', headers: { Authorization: 'Bearer t' }, scopes: ['read'] }, {}, 'another way to sign in'],
    [{ authProviderType: 'service_account_impersonation' }, {}, 'another way to sign in'],
    [{ disabled: 'true' }, {}, 'disabled: expected boolean'],
    [{ excludeTools: 'drop' }, {}, 'excludeTools: expected a list'],
    [{ includeTools: null }, {}, 'includeTools: expected a list'],
    [{ tools: { drop: false } }, {}, 'tools.drop: expected object'],
    [{ tools: { drop: { approval_mode: 'deny' } } }, {}, 'tools.drop.approval_mode: expected one of'],
    [{ oauth: { scopes: ' ' } }, {}, 'oauth.scopes: expected scopes'],
    [{ oauth: { scopes: `\${SCOPES:-}` } }, {}, 'the scopes are empty'],
    [{ oauth: { scopes: 'read' }, scopes: ['write'] }, {}, 'none in common'],
    [{ oauth: { scopes: 'read' }, scopes: [] }, {}, 'none in common'],
    [{ oauth: { scope: 'read' } }, {}, '"scope", which looks like a restriction'],
    [{ tools: { drop: { disabled: true } } }, {}, '"disabled", which looks like'],
    ...[
      'exclude_tools',
      'allowedTools',
      'Disabled',
      'disbaled',
      'ｄｉｓａｂｌｅｄ',
      'tols',
      'readOnly',
      'isActive',
    ].map((key) => [{ [key]: ['x'] }, {}, `"${key}", which looks like`]),
  ])('keeps its server from starting: %j and %j', async (entry, settings, cause) => {
    expect(await configWith(entry, settings)).toEqual({ messages: [expect.stringContaining(cause)] });
  });

  test.each([
    [{ disabledMcpServers: 'a' }, 'disabledMcpServers: expected a list'],
    [{ projects: { HERE: { disabledMcpServers: { a: true } } } }, 'disabledMcpServers: expected a list'],
    [{ mcp: { allowed: 'a' } }, 'mcp.allowed: expected a list'],
    [{ deniedMcpServers: ['a'] }, 'deniedMcpServers.0: expected "serverName"'],
    [{ deniedMcpServers: [{}] }, 'deniedMcpServers.0: expected one of'],
    [{ mcp: false }, '"mcp" is not an object'],
    [{ tools: ['read'] }, '"tools" is not an object'],
    [{ disabledMCPServers: ['a'] }, '"disabledMCPServers", which looks like'],
    [{ projects: { HERE: { disabled_servers: ['a'] } } }, '"disabled_servers", which looks like'],
    [{ disabledTools: ['drop'] }, '"disabledTools", which looks like'],
    [{ mcp: { exclude: ['a'] } }, '"exclude", which looks like'],
    [{ permissions: { Deny: ['mcp__a'] } }, '"Deny", which looks like'],
  ])('keeps the whole file from being used: %j', (settings, cause) => {
    expect(() => list({ 'a.json': { mcpServers: TWO, ...settings } })).toThrow(cause);
  });

  test("so does the app's settings file, if it is broken", () => {
    const files = { '.mcp.json': { mcpServers: TWO }, '.claude/settings.json': '{ "disabledMcpjsonServers": ["a" }' };
    expect(() => list(files)).toThrow('settings.json:1: ');
  });
});
