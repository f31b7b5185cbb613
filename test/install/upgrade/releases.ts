import { execFileSync, spawnSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { ringi, ringiServe, startNode } from '../../support/command.ts';
import { scratchFolder } from '../../support/needs.ts';
import { CHECKOUT, npm } from '../npm.ts';

const OLD_COMMIT = 'bc0179a';

/** Gives the tarball of release 0.1, and the command in the checkout that made it. */
export async function buildOldRelease() {
  if (spawnSync('git', ['cat-file', '-e', `${OLD_COMMIT}^{commit}`], { cwd: CHECKOUT }).status !== 0) {
    throw new Error(
      `This checkout lacks commit ${OLD_COMMIT}, which is release 0.1. In a shallow clone, run: git fetch --unshallow`,
    );
  }
  const clone = scratchFolder();
  execFileSync('git', ['clone', '--quiet', '--no-checkout', CHECKOUT, clone], { stdio: 'pipe' });
  execFileSync('git', ['checkout', '--quiet', OLD_COMMIT], { cwd: clone, stdio: 'pipe' });
  await npm(['pack'], clone);
  return { tarball: join(clone, 'ringi-0.1.0.tgz'), command: join(clone, 'dist/cli/main.js') };
}

export async function install(tarball, prefix, label) {
  await npm(['install', '--global', '--prefix', prefix, tarball]);
  return releaseAt(join(prefix, 'bin/ringi'), label);
}

/** An installed command, which notes what is done with it. `label` keeps apart the things that each release makes. */
export function releaseAt(installed, label) {
  const release = { label, commandLines: [], calledTools: new Set(), tools: new Map() };

  /** A new working folder, with `ringi` on the PATH. */
  release.place = (variables, cwd = scratchFolder()) => {
    const env = { PATH: dirname(installed) + delimiter + process.env.PATH, ...variables };
    const options = { installed, cwd, env };
    const noted = (args) => {
      release.commandLines.push(args.join(' '));
      return args;
    };
    const attempt = (args, input) => ringi(noted(args), { ...options, input });
    return {
      ...options,
      noted,
      attempt,
      start: (args) => startNode([installed, ...noted(args)], options),
      serve: (flags) => ringiServe(noted(['serve', ...flags]).slice(1), options),
      /** The output of a command that must succeed. */
      async run(args, input) {
        const { code, stdout, stderr } = await attempt(args, input);
        expect(code, `ringi ${args.join(' ')}: ${stderr}`).toBe(0);
        return stdout;
      },
    };
  };

  /** Wraps an MCP connection, so that the tools that it lists and those that answer a call are noted. */
  release.watch = async (connection) => {
    for (const tool of (await connection.client.listTools()).tools) release.tools.set(tool.name, tool);
    async function call(name, input) {
      const result = await connection.call(name, input);
      release.calledTools.add(name);
      return result;
    }
    return { ...connection, call };
  };

  return release;
}
