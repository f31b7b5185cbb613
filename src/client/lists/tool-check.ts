import { isObject, isTooDeep, type JsonObject, MAX_DEPTH } from '../json.ts';

const HEADER = 'x-mcp-header';

/** Mends what can be mended in a listed tool (`remark`), or says why it can't be used (`fault`). */
export function checkTool(
  tool: JsonObject,
  sendsHeaders: boolean,
): { item: JsonObject; fault?: string; remark?: string } {
  if (isTooDeep(tool)) return { item: tool, fault: `it is nested more than ${MAX_DEPTH} deep` };
  // Servers in some languages write null for what they leave out.
  const item = Object.fromEntries(Object.entries(tool).filter(([, value]) => value !== null));
  const schema = item.inputSchema ?? {};
  if (!isObject(schema) || (schema.type ?? 'object') !== 'object')
    return { item, fault: 'its inputSchema does not describe an object' };
  const fault = sendsHeaders ? headerFault(schema) : undefined;
  const remark = item.inputSchema === undefined ? 'has no inputSchema, and is taken to need no arguments' : undefined;
  const given = Object.entries(schema).filter(
    ([key, value]) => value !== null || !['required', 'properties'].includes(key),
  );
  return { item: { ...item, inputSchema: { type: 'object', ...Object.fromEntries(given) } }, fault, remark };
}

/** The specification has HTTP clients leave out a tool that declares its header parameters wrongly. */
function headerFault(root: JsonObject): string | undefined {
  const names = new Set<string>();
  function isWrong(schema: unknown, isReachable: boolean): boolean {
    if (typeof schema !== 'object' || schema === null) return false;
    const { [HEADER]: name, properties, ...rest } = schema as JsonObject;
    if (name !== undefined) {
      const isToken = typeof name === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(name);
      const isPrimitive = ['string', 'integer', 'boolean'].includes(rest.type as string);
      if (!isReachable || !isToken || !isPrimitive || names.has(name.toLowerCase())) return true;
      names.add(name.toLowerCase());
    }
    return (
      Object.values(properties ?? {}).some((inner) => isWrong(inner, isReachable)) ||
      Object.values(rest).some((inner) => isWrong(inner, false))
    );
  }
  return isWrong(root, true)
    ? `an ${HEADER} in it is not a unique header name on a string, integer or boolean property`
    : undefined;
}
