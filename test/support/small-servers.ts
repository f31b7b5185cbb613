import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { RINGI } from './command.ts';
import { GITHUB_TOKEN, REPOSITORY, startGitHub } from './github.ts';
import { connect } from './mcp.ts';

export async function connectTo(args, { era, env } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [RINGI, ...args],
    env,
    stderr: 'pipe',
  });
  const log = [];
  transport.stderr.on('data', (text) => log.push(`${text}`));
  return { ...(await connect(transport, era)), log, pid: transport.pid };
}

export async function startIssues({ era, token = GITHUB_TOKEN, flags = [] } = {}) {
  const github = await startGitHub();
  const env = { GITHUB_API_URL: github.origin, GITHUB_TOKEN: token };
  return { ...(await connectTo(['issues', REPOSITORY, ...flags], { era, env })), github };
}
