import type { Command } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { ModelFlags } from '../../host/models/choice.ts';
import { repeatable, wholeNumber } from '../options.ts';
import { printJson } from '../output.ts';
import { splitHeaders } from './add.ts';
import { readArguments, splitToolName } from './call.ts';
import { type HostFlags, hostCommand, withTerminal } from './host-command.ts';
import { withModelOptions } from './model-command.ts';

interface Flags extends HostFlags, ModelFlags {
  json?: boolean;
  header?: string[];
  call?: string;
  arguments?: string;
  timeout: number;
}

export function addDoctorCommand(program: Command): void {
  withModelOptions(
    hostCommand(program, 'doctor [url-or-name]', 'find the broken layer of each server, or of one URL or name'),
  )
    .option('-H, --header <header>', 'a header for the URL, as "Name: value"; repeatable', repeatable)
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
      const [{ diagnose, isUrl }, { findingLines }, { painterFor }, { visibleLine }] = await Promise.all([
        import('../../host/doctor/doctor.ts'),
        import('../../host/terminal/findings.ts'),
        import('../../host/terminal/style.ts'),
        import('../../host/terminal/visible-text.ts'),
      ]);
      if (flags.header && !isUrl(target))
        throw new EnglishRefusal('--header is for a URL. A configured server uses the headers in its entry.');
      if (flags.arguments && !flags.call) throw new EnglishRefusal('--arguments needs --call.');
      const name =
        flags.call &&
        splitToolName(
          target && !flags.call.includes('/') ? `${isUrl(target) ? 'url' : target}/${flags.call}` : flags.call,
        );
      if (name && target && !isUrl(target) && name.server !== target)
        throw new EnglishRefusal(`--call names another server than ${target}.`);
      const call = name ? { ...name, input: await readArguments(flags.arguments) } : undefined;

      await withTerminal(async ({ user, signal, screen }) => {
        screen.status('Examining');
        const { model, baseUrl, config: file } = flags;
        const diagnosis = await diagnose({
          model,
          baseUrl,
          file,
          target,
          headers: splitHeaders(flags.header),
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
        const sections = reports.map(({ name, findings }) => {
          const broken = findings.find(({ severity }) => severity === 'error');
          const summary = broken ? paint('red', `broken at the ${broken.layer} layer`) : paint('green', 'no error');
          return [
            `${paint('bold', visibleLine(name))}: ${summary}`,
            ...findings.map((finding) => findingLines(paint, finding).replace(/^/gm, '  ')),
          ].join('\n');
        });
        screen.answer(sections.join('\n\n'));
      });
    });
}
