// No test, and no process that one starts, sees the keys or settings of the machine that runs it.
const KEPT = /^(PATH|TMPDIR|CI|NODE_ENV|VITEST.*)$/;
for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];
