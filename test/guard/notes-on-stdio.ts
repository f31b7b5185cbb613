import { createLog } from '../../src/base/log.ts';
import { serveOverStdio } from '../../src/guard/stdio/serve.ts';
import { notesServer } from './notes-server.ts';

const [scope, rateLimit] = process.argv.slice(2);
serveOverStdio(notesServer, {
  caller: { key: 'local', scope, context: 'owner' },
  log: createLog(),
  rateLimit: +rateLimit,
});
