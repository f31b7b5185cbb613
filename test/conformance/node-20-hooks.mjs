// The suite imports `globSync`, which Node 20 lacks, for a command that we don't run.
const FS_WITH_GLOB = `export * from 'node:fs'; export { default } from 'node:fs';
export function globSync() { throw new Error('globSync needs Node 22'); }`;

export function resolve(specifier, context, next) {
  if (specifier === 'fs' && context.parentURL?.includes('/@modelcontextprotocol/conformance/dist/')) {
    return { url: `data:text/javascript,${encodeURIComponent(FS_WITH_GLOB)}`, shortCircuit: true };
  }
  return next(specifier, context);
}
