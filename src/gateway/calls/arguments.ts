import { createContext, Script } from 'node:vm';
import type { Tool } from '@modelcontextprotocol/client';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { visit } from 'jsonc-parser';
import { EnglishRefusal } from '../../base/refusal.ts';
import { quote, shorten } from '../../base/text.ts';
import type { JsonObject } from '../../client/json.ts';

const PROBLEMS_SHOWN = 8;

// Formats only describe a value, and servers differ on what each allows.
const LENIENT = {
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
  multipleOfPrecision: 9,
  logger: false,
} as const;

const validators = new WeakMap<Tool, ValidateFunction | Error>();

function compile({ $schema, $async: _, ...schema }: JsonObject): ValidateFunction | Error {
  try {
    // Each has an instance of its own, since two schemas may have one `$id`.
    return new (/draft-0\d/.test(String($schema)) ? Ajv : Ajv2020)(LENIENT).compile(schema);
  } catch (error) {
    return error as Error;
  }
}

function validatorOf(tool: Tool): ValidateFunction | Error {
  const validator = validators.get(tool) ?? compile(tool.inputSchema);
  validators.set(tool, validator);
  return validator;
}

/** Why the tool's schema can check no arguments, if it can't. */
export function schemaFaultOf(tool: Tool): string | undefined {
  const validator = validatorOf(tool);
  return validator instanceof Error ? shorten(validator.message, 200) : undefined;
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail = params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
  const place = instancePath.slice(1) || 'the arguments';
  return `- ${shorten(`${place} ${message}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}`, 300)}`;
}

const MAY_BE_SLOW = /"(pattern|patternProperties|uniqueItems)":/;
const CHECK_MS = 500;
const slowSchemas = new WeakMap<Tool, boolean>();
const timed = { script: new Script('check()'), context: createContext() };

/** A server's pattern can take minutes on a short text, and nothing but `vm` can interrupt one. */
function isValid(tool: Tool, validate: ValidateFunction, given: JsonObject): boolean {
  if (!slowSchemas.has(tool)) slowSchemas.set(tool, MAY_BE_SLOW.test(JSON.stringify(tool.inputSchema)));
  if (!slowSchemas.get(tool)) return validate(given);
  try {
    return timed.script.runInContext(Object.assign(timed.context, { check: () => validate(given) }), {
      timeout: CHECK_MS,
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new EnglishRefusal(
      "Checking these arguments against the tool's schema takes too long, so nothing was done. Check them against its patterns, or send fewer.",
      'too_large',
    );
  }
}

export function checkArguments(name: string, tool: Tool, given: JsonObject): void {
  const validate = validatorOf(tool);
  if (validate instanceof Error || isValid(tool, validate, given)) return;
  const problems = (validate.errors ?? []).slice(0, PROBLEMS_SHOWN).map(describe);
  throw new EnglishRefusal(`Invalid arguments for ${name}, so nothing was done:\n${problems.join('\n')}`);
}

/** The digits and the power of ten of a JSON number, which are the same however it is spelt. */
function canonical(number: string): string {
  const [, whole = '', fraction = '', power = '0'] = /^-?(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(number) ?? [];
  const digits = whole + fraction;
  const [start, end] = [digits.search(/[1-9]/), [...digits].findLastIndex((digit) => digit !== '0')];
  return start < 0 ? '0' : `${digits.slice(start, end + 1)}e${Number(power) + whole.length - start}`;
}

/** A float holds any number of up to 15 digits whose power of ten has up to two. */
const MAY_BE_ROUNDED = /[\d.]{16}|\d[eE][+-]?\d{3}/;

/** Refuses a number that parsing has changed, since the server would get another one than the app sent. */
export function checkNumbers(message: Uint8Array): void {
  const text = new TextDecoder().decode(message);
  if (!MAY_BE_ROUNDED.test(text)) return;
  visit(text, {
    onLiteralValue(value, offset, length, _line, _column, pathOf) {
      if (typeof value !== 'number') return;
      const written = text.slice(offset, offset + length);
      if (Number.isFinite(value) && canonical(written) === canonical(String(value))) return;
      const [params, part, ...path] = pathOf();
      if (params !== 'params' || part !== 'arguments') return;
      throw new EnglishRefusal(
        `The number ${shorten(written, 60)} in ${quote(path.join('.'))} would be rounded on its way, so nothing was done. Send it as a string if the tool takes one, or with at most 15 digits.`,
      );
    },
  });
}
