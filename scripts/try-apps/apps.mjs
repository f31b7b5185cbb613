import { join } from 'node:path';

const INSPECTOR_ENV = { MCP_INSPECTOR_SECRET_STORE: 'memory', MCP_AUTO_OPEN_ENABLED: 'false' };
const inspectorCall = (input) =>
  `--method tools/call --tool-name create_article --tool-args-json '${JSON.stringify(input)}'`;

function setUpClaude({ model, installed }) {
  // The `claude` command is put in place by an install script. This launcher needs none.
  const claude = `node "${installed}/cli-wrapper.cjs"`;
  const env = {
    ANTHROPIC_BASE_URL: model,
    ANTHROPIC_API_KEY: 'dummy',
    ENABLE_TOOL_SEARCH: 'false',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  return { claude, env };
}

function setUpCodex({ model, write }) {
  write(
    '.codex/config.toml',
    `model = "scripted"
     model_provider = "scripted"
     model_providers.scripted = { name = "Scripted", base_url = "${model}/v1", env_key = "OPENAI_API_KEY" }`,
  );
  return { OPENAI_API_KEY: 'dummy' };
}

function setUpGemini({ model, write }) {
  const security = { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } };
  write('.gemini/settings.json', JSON.stringify({ security, general: { enableAutoUpdate: false } }));
  return { GOOGLE_GEMINI_BASE_URL: model, GEMINI_API_KEY: 'dummy' };
}

/**
 * Each `draft` signs in and calls `create_article`. `recipe` gives the app's line from the Connect page.
 * Claude Code and Codex would name a metadata document on the internet, so here they are registered instead.
 * Each `connectToGateway` uses a token, and gives a function that says something to the app and returns its output.
 */
export const APPS = [
  {
    name: 'Claude Code',
    npm: '@anthropic-ai/claude-code',
    version: '2.1.358',
    async draft({ run, recipe, url, ...trial }) {
      const { claude, env } = setUpClaude(trial);
      const registration = await fetch(new URL('/oauth2/register', url), {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({
          client_name: 'Claude Code',
          // It picks a port at each sign-in.
          redirect_uris: ['http://localhost/callback'],
          grant_types: ['authorization_code', 'refresh_token'],
          token_endpoint_auth_method: 'none',
        }),
      });
      const { client_id } = await registration.json();
      await run(`${(await recipe()).replace('claude', claude)} --client-id ${client_id}`, { env });
      await run(`${claude} mcp login ringi --no-browser`, { env, keys: [] });
      await run(`${claude} -p go --allowedTools mcp__ringi`, { env });
    },
    async connectToGateway({ run, pastedLine, ...trial }) {
      const { claude, env } = setUpClaude(trial);
      await run(pastedLine.replace('claude', claude), { env });
      return (prompt, { resume }) =>
        run(`${claude} -p '${prompt}' ${resume ? '--continue' : ''} --allowedTools mcp__ringi-gateway`, { env });
    },
  },
  {
    name: 'Codex',
    npm: '@openai/codex',
    version: '0.177.4',
    async draft({ run, recipe, ...trial }) {
      const env = setUpCodex(trial);
      await run(`${await recipe()} --oauth-client-registration dcr`, { env });
      await run(`codex exec --skip-git-repo-check -c mcp_servers.ringi.default_tools_approval_mode=approve go`, {
        env,
      });
    },
    async connectToGateway({ run, url, token, ...trial }) {
      const env = { ...setUpCodex(trial), RINGI_TOKEN: token };
      await run(`codex mcp add ringi-gateway --url ${url} --bearer-token-env-var RINGI_TOKEN`, { env });
      const flags = '--skip-git-repo-check -c mcp_servers.ringi-gateway.default_tools_approval_mode=approve';
      return (prompt, { resume }) => run(`codex exec ${resume ? 'resume --last' : ''} ${flags} '${prompt}'`, { env });
    },
  },
  {
    name: 'Gemini CLI',
    npm: '@google/gemini-cli',
    version: '0.72.0',
    async draft({ run, recipe, ...trial }) {
      const env = setUpGemini(trial);
      await run(await recipe(), { env });
      // It signs in only from its own screen.
      const keys = [
        [/Type your message/, '/mcp auth ringi'],
        [/Do you want to continue/, ''],
        [/Successfully authenticated/, '/quit'],
      ];
      await run('gemini -m scripted', { env, keys });
      await run('gemini -m scripted --yolo -p go', { env });
    },
    async connectToGateway({ run, url, token, ...trial }) {
      const env = setUpGemini(trial);
      await run(`gemini mcp add -s user -t http ringi-gateway ${url} -H "Authorization: Bearer ${token}"`, { env });
      return (prompt, { resume }) =>
        run(`gemini -m scripted --yolo ${resume ? '--resume latest' : ''} -p '${prompt}'`, { env });
    },
  },
  {
    name: 'MCP Inspector',
    npm: '@modelcontextprotocol/inspector',
    version: '2.12.0',
    async draft({ run, url, input }) {
      await run(`mcp-inspector --cli ${url} --protocol-era auto ${inspectorCall(input)}`, {
        env: INSPECTOR_ENV,
        keys: [],
      });
    },
  },
  {
    name: 'mcp-remote',
    npm: 'mcp-remote',
    version: '0.18.3',
    async draft({ run, recipe, input, write, installed }) {
      // The Inspector stands for an app with only stdio. In this folder, npx finds the installed copy.
      const server = { ...JSON.parse(await recipe()).mcpServers.ringi, cwd: join(installed, '../..') };
      write('mcp.json', JSON.stringify({ mcpServers: { ringi: server } }));
      await run(`mcp-inspector --cli --config mcp.json --server ringi ${inspectorCall(input)}`, { env: INSPECTOR_ENV });
    },
  },
];
