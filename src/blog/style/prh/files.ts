// Reads prh files, which may import each other. It runs their expressions, so it belongs on a worker thread.
import { z } from 'zod';
import { type Message, message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import { parseYaml, YamlError } from '../../../base/yaml.ts';
import { writeTerm } from '../terms/lines.ts';
import { mapWithinTime } from '../terms/time-limit.ts';
import { expectedOf, printedPatternOf, readRule } from './rules.ts';

export interface PrhFile {
  name: string;
  bytes: Uint8Array;
}

export interface PrhTerms {
  lines: string[];
  /** All that the files have and the lines lack. */
  leftOut: Message[];
}

const TIME = { eachMs: 250, allMs: 10_000 };

const IGNORED_RULE = z.union([
  z.string().transform((pattern) => ({ pattern, expected: undefined })),
  z.object({ pattern: z.string().optional(), expected: z.string().optional() }),
]);
const IMPORT = z.preprocess(
  (given) => (typeof given === 'string' ? { path: given } : given),
  z.object({
    path: z.string(),
    disableImports: z.stringbool().nullish(),
    ignoreRules: z.array(IGNORED_RULE).nullish(),
  }),
);
const CONFIG = z
  .object({
    imports: z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(IMPORT).nullish()),
    rules: z.array(z.unknown()).nullish(),
    targets: z.array(z.unknown()).nullish(),
  })
  .refine(({ imports, rules, targets }) => imports || rules || targets);

type Config = z.infer<typeof CONFIG>;

interface PlacedRule {
  file: string;
  number: number;
  rule: unknown;
}

function decode({ name, bytes }: PrhFile): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal('prh.not_utf8', { file: quote(name) });
  }
}

function readConfig(file: PrhFile): Config {
  const text = decode(file);
  let parsed: unknown;
  try {
    parsed = parseYaml(text);
  } catch (error) {
    const reason = error instanceof YamlError ? `${error.message} at line ${error.line}` : (error as Error).message;
    throw new Refusal('prh.not_yaml', { file: quote(file.name), reason });
  }
  const { data } = CONFIG.safeParse(parsed);
  if (!data) throw new Refusal('prh.not_prh', { file: quote(file.name) });
  return data;
}

/** A browser sends a file's name without its folder. */
function fileNameOf(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

function gatherRules(configs: Map<string, Config>, leftOut: Message[]): PlacedRule[] {
  const visited = new Set<string>();

  function rulesOf(file: string, followsImports: boolean): PlacedRule[] {
    if (visited.has(file)) return [];
    visited.add(file);
    const { imports, rules, targets } = configs.get(file) as Config;
    if (targets?.length) leftOut.push(message('prh.targets', { file }));
    let gathered = (rules ?? []).map((rule, index) => ({ file, number: index + 1, rule }));
    for (const { path, disableImports, ignoreRules } of (followsImports && imports) || []) {
      if (!configs.has(fileNameOf(path))) {
        leftOut.push(message('prh.import_missing', { file, path: quote(path) }));
        continue;
      }
      // As in prh, a file's own rule replaces the imported ones that expect the same.
      const replaced = new Set([...gathered.map(({ rule }) => rule), ...(ignoreRules ?? [])].map(expectedOf));
      const ignored = new Set(ignoreRules?.flatMap(({ pattern }) => pattern ?? []));
      replaced.delete(undefined);
      const isKept = ({ rule }: PlacedRule): boolean =>
        !replaced.has(expectedOf(rule)) && !(ignored.size && ignored.has(printedPatternOf(rule) ?? ''));
      gathered = gathered.concat(rulesOf(fileNameOf(path), !disableImports).filter(isKept));
    }
    return gathered;
  }

  const imported = new Set(
    [...configs.values()].flatMap(({ imports }) => imports?.map(({ path }) => fileNameOf(path))),
  );
  const importersFirst = [...configs.keys()].sort((a, b) => Number(imported.has(a)) - Number(imported.has(b)));
  return importersFirst.flatMap((file) => rulesOf(file, true));
}

export function readPrhFiles(files: PrhFile[]): PrhTerms {
  const configs = new Map<string, Config>();
  for (const file of files) {
    if (configs.has(file.name)) throw new Refusal('prh.same_name', { file: quote(file.name) });
    configs.set(file.name, readConfig(file));
  }
  const leftOut: Message[] = [];
  const rules = gatherRules(configs, leftOut);
  const { results } = mapWithinTime(rules, TIME, ({ rule }) => readRule(rule));
  const lines = rules.flatMap((placed) => {
    const read = results.get(placed) ?? { problem: message('prh.too_slow', {}) };
    if ('terms' in read) return read.terms.map(writeTerm);
    const { file, number, rule } = placed;
    leftOut.push(message('prh.rule', { file, number, expected: quote(expectedOf(rule) ?? ''), why: read.problem }));
    return [];
  });
  return { lines, leftOut };
}
