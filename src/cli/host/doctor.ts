import type { Command } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { DoctorOptions } from '../../host/doctor/doctor.ts';
import type { ModelFlags } from '../../host/models/choice.ts';
import { wholeNumber } from '../options.ts';
import { printJson } from '../output.ts';
import { readJsonArguments, splitToolName } from './call.ts';
import { type HostFlags, hostCommand, withTerminal } from './host-command.ts';
import { withModelOptions } from './model-command.ts';
import { type HeaderFlags, headerOption, selectServer } from './server-flags.ts';

interface Flags extends HostFlags, HeaderFlags, ModelFlags {
  json?: boolean;
  call?: string;
  arguments?: string;
  timeout: number;
}

/** Where one server is examined, `--call` may give a tool's name alone. */
async function readCall(flags: Flags, target: string | undefined, isUrl: boolean): Promise<DoctorOptions['call']> {
  if (flags.arguments && !flags.call) throw new EnglishRefusal('--arguments needs --call.');
  if (!flags.call) return undefined;
  const name = target && !flags.call.includes('/') ? { server: target, tool: flags.call } : splitToolName(flags.call);
  if (target && !isUrl && name.server !== target)
    throw new EnglishRefusal(`--call names another server than ${target}.`);
  return { ...name, input: await readJsonArguments(flags.arguments) };
}

export function addDoctorCommand(program: Command): void {
  withModelOptions(
    hostCommand(program, 'doctor [url-or-name]', 'find the broken layer of each server, or of one URL or name'),
  )
    .addOption(headerOption())
    .option('--call <server/tool>', 'also call this tool; with a URL, its name alone will do')
    .option('--arguments <json>', "the call's arguments")
    .option(
      '--timeout <seconds>',
      'how long each step may take, where the entry sets no time',
      wholeNumber(1, 86_400),
      10,
    )
    .option('--json', 'print the findings as JSON')
    .action(async (target: string | undefined, flags: Flags) => {
      const [{ diagnose }, { findingLines }, { painterFor }, { visibleLine }] = await Promise.all([
        import('../../host/doctor/doctor.ts'),
        import('../../host/terminal/findings.ts'),
        import('../../host/terminal/style.ts'),
        import('../../host/terminal/visible-text.ts'),
      ]);
      const { url, headers } = await selectServer(target, flags);
      const call = await readCall(flags, target, url !== undefined);

      await withTerminal(async ({ user, signal, screen }) => {
        screen.status('Examining');
        const { model, baseUrl, config: file } = flags;
        const diagnosis = await diagnose({
          model,
          baseUrl,
          file,
          target,
          headers,
          call,
          defaultTimeoutMs: flags.timeout * 1000,
          user,
          signal,
        });
        screen.status('');
        const reports = [...diagnosis.servers, ...(diagnosis.model ? [diagnosis.model] : [])];
        if (reports.some(({ ok }) => !ok)) process.exitCode = 1;
        if (flags.json) return printJson(diagnosis);

        const paint = painterFor(process.stdout);
        const sections = reports.map(({ name, checked, findings }) => {
          const broken = findings.find(({ severity }) => severity === 'error');
          const otherwise = checked ? paint('green', 'no error') : paint('yellow', 'not checked');
          const summary = broken ? paint('red', `broken at the ${broken.layer} layer`) : otherwise;
          return [
            `${paint('bold', visibleLine(name))}: ${summary}`,
            ...findings.map((finding) => findingLines(paint, finding).replace(/^/gm, '  ')),
          ].join('\n');
        });
        screen.answer(sections.join('\n\n'));
      });
    });
}
