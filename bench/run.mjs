import { findInitdb, startPostgres } from '../test/support/programs.ts';
import { crowds, stalled } from './bounds.mjs';
import { call, callWithWrk } from './calls.mjs';
import { commands, importing } from './commands.mjs';
import { disk, largeDisk } from './disk.mjs';
import { gateway } from './gateway.mjs';
import { history } from './history.mjs';
import { pages } from './pages.mjs';
import { readers } from './readers.mjs';
import { restart, scale } from './servers.mjs';
import { soak } from './soak.mjs';

const ON_A_DATABASE = {
  pages,
  readers,
  call,
  'call-wrk': callWithWrk,
  gateway,
  restart,
  scale,
  soak,
  stalled,
  crowds,
  disk,
  'large-disk': largeDisk,
  history,
};
const PARTS = { ...ON_A_DATABASE, commands, import: importing };

const words = process.argv.slice(2);
const named = words.filter((word) => word !== '--postgres');
if (named.some((name) => !(name in PARTS)))
  throw new Error(`Usage: npm run bench -- [--postgres] [${Object.keys(PARTS).join('|')}]...`);
const postgres = words.includes('--postgres') ? await startPostgres(findInitdb(), { isDurable: true }) : undefined;
try {
  console.log(`Node ${process.version}, ${postgres ? 'PostgreSQL' : 'SQLite'}: median ratio (range; the two sides)`);
  for (const name of named.length
    ? named
    : ['pages', 'readers', 'call', 'call-wrk', 'gateway', 'restart', 'scale', 'commands'])
    await PARTS[name](postgres);
} finally {
  await postgres?.stop();
}
