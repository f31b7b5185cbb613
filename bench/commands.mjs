import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { article } from './articles.mjs';
import { compare, report } from './measure.mjs';
import { RINGI, scratch, timed } from './processes.mjs';
import { EVERYTHING, installed } from './programs.mjs';

const WHOLE_PROCESS = { unit: 'ms', rounds: 11 };

export async function commands() {
  const config = join(scratch, 'servers.json');
  writeFileSync(
    config,
    JSON.stringify({ mcpServers: { everything: { command: process.execPath, args: [EVERYTHING] } }, imports: [] }),
  );
  const listing =
    (...args) =>
    () =>
      timed(args, 'echo');
  const minimal = listing('bench/baselines/client.mjs', EVERYTHING);
  await compare(
    'ringi tools, to a minimal client',
    WHOLE_PROCESS,
    listing(RINGI, 'tools', '--config', config),
    minimal,
  );
  await compare(
    'mcporter list, to a minimal client',
    WHOLE_PROCESS,
    listing(installed('mcporter', '0.12.3'), '--config', config, 'list', 'everything'),
    minimal,
  );
  await compare(
    'ringi --help, to node -e 0',
    WHOLE_PROCESS,
    () => timed([RINGI, '--help'], 'Usage'),
    () => timed(['-e', '0']),
  );
}

export async function importing() {
  const runs = [];
  for (const count of [500, 5000]) {
    const folder = join(scratch, `import-${count}`);
    mkdirSync(folder);
    for (let number = 1; number <= count; number++) {
      const { title, body } = article(number);
      writeFileSync(join(folder, `a${number}.md`), `---\ntitle: ${title}\npublished: 2020-01-01\n---\n${body}`);
    }
    const peak = `data:text/javascript,process.on('exit', () => process.getBuiltinModule('fs').writeFileSync('${folder}.peak', String(process.resourceUsage().maxRSS)))`;
    const ms = await timed(
      ['--import', peak, RINGI, 'import', folder, '--data', `${folder}.data`],
      `${count} published`,
    );
    runs.push({
      ms,
      text: `${(ms / 1000).toFixed(0)} s and ${(readFileSync(`${folder}.peak`, 'utf8') / 1024).toFixed(0)} MiB`,
    });
  }
  const ratio = runs[1].ms / runs[0].ms;
  report('Import: 5,000 to 500', `${ratio.toFixed(2)}×`, `${runs[1].text} against ${runs[0].text}`);
}
