import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { GITHUB_TOKEN, startGitHub } from '../../support/github.ts';
import { startIssuer, startResource } from '../../support/issuer.ts';
import { scratchFolder } from '../../support/needs.ts';
import { anthropicModel } from '../../support/providers/anthropic.ts';
import { named } from './cases.ts';
import { LOG_LINE, READ_LOG, useHost } from './host-commands.ts';

function conversationsIn(home) {
  const folder = join(home, '.config/ringi/conversations');
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  const idOf = (text) =>
    basename(
      files.find((name) => readFileSync(join(folder, name), 'utf8').includes(text)),
      '.jsonl',
    );
  return { ofChat: idOf('起票しました。'), ofRun: idOf('呼びました。') };
}

/** Uses the host of release 0.1 in one folder. Gives the steps that follow. */
export async function startHost(oldRelease) {
  const [model, github, issuer] = await Promise.all([anthropicModel(), startGitHub(), startIssuer()]);
  const home = scratchFolder();
  const variables = {
    ...model.env,
    HOME: home,
    RINGI_MODEL: `anthropic:${model.choice.id}`,
    ANTHROPIC_BASE_URL: model.origin,
    GITHUB_API_URL: github.origin,
    GITHUB_TOKEN,
    // A program that opens nothing.
    BROWSER: 'true',
  };

  async function useInNewFolder(release) {
    const place = release.place(variables);
    await useHost(place, { model, github }, { label: release.label, url: (await startResource(issuer)).url });
    return place;
  }

  const oldPlace = await useInNewFolder(oldRelease);
  const { ofChat, ofRun } = conversationsIn(home);
  const oldTrace = await oldPlace.run(['trace', '--conversation', ofChat]);

  async function upgrade(release) {
    const place = release.place(variables, oldPlace.cwd);

    await named('an old trace is shown', async () => {
      expect(await place.run(['trace', '--conversation', ofChat])).toBe(oldTrace);
    });

    await named('the latest conversation goes on, and still holds data that needs a flow', async () => {
      model.add([['remote-old__save']], '続きです。');
      const { code, stderr } = await place.attempt(['run', '続けて', '--resume', '--allow', '*']);
      expect(code, stderr).toBe(3);
      expect(JSON.stringify(model.requests.at(-1).messages)).toContain('呼びました。');
      expect(model.results()[0]).toContain(LOG_LINE);
      expect(model.results().at(-1)).toContain('--allow-flow');
    });

    await named('an earlier conversation goes on in chat', async () => {
      await place.run(['chat', '--conversation', ofChat], 'どうでしたか\n');
      expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/エラーを調べて.*起票しました。.*どうでしたか/);
    });

    await named("the config, its trust, the folder's approval and the saved permissions hold", async () => {
      const issue = { title: '更新の後', body: '本文' };
      model.add([READ_LOG], [['notes__echo']], [['github__create_issue', issue]], '済みました。');
      await place.run(['run', 'もう一件']);
      expect(model.results().slice(0, 2)).toEqual([expect.stringContaining(LOG_LINE), 'echo got {}']);
      expect(github.issues.at(-1)).toMatchObject(issue);
    });

    await named('the sign-in is used, and then refreshed', async () => {
      const issued = issuer.issued;
      expect(await place.run(['call', 'remote-old/save'])).toContain('saved');
      expect(issuer.issued).toBe(issued);
      issuer.access.clear();
      expect(await place.run(['call', 'remote-old/save'])).toContain('saved');
    });

    await useInNewFolder(release);
    expect(model.refusals, 'requests that the provider refused').toEqual([]);
  }

  async function goBack(release) {
    const place = release.place(variables, oldPlace.cwd);
    await named('0.1 reads the config, the permissions and the sign-ins that this release wrote', async () => {
      expect(await place.run(['call', 'notes/echo'])).toContain('echo got');
      expect(await place.run(['call', 'remote-new/save'])).toContain('saved');
    });
    await named('0.1 refuses a conversation that this release went on with', async () => {
      expect((await place.attempt(['trace', '--conversation', ofRun])).stderr).toContain('from a newer Ringi');
    });
  }

  return { upgrade, goBack };
}
