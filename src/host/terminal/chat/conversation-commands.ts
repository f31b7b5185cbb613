import { EnglishRefusal } from '../../../base/refusal.ts';
import { counted, fold, formatCount } from '../../../base/text.ts';
import { ContextMeter } from '../../context/meter.ts';
import { Conversation } from '../../conversation/conversation.ts';
import { wholeResult } from '../../conversation/whole-result.ts';
import { usageText } from '../../events.ts';
import { contextText, planRequest } from '../../loop/plan.ts';
import { compactNow } from '../../loop/request.ts';
import { switchModel } from '../../models/choice.ts';
import { createModel } from '../../models/model.ts';
import { nameWithDescription } from '../overviews.ts';
import { showText } from '../questions/show-text.ts';
import { visibleLine } from '../visible-text.ts';
import { requireTerminal, type SlashCommand } from './slash-command.ts';

const RESULTS_LISTED = 50;

export const CONVERSATION_COMMANDS: Record<string, SlashCommand> = {
  '/results': {
    help: "list the servers' latest results, with their numbers",
    run({ conversation }, _rest, { screen }) {
      const lines = conversation.results.flatMap(({ number, from, name, length }) => {
        if (!from) return [];
        const head = `${number}. ${from.server.name}${name ? `/${name}` : ''}, ${counted(length, 'character')}`;
        return { head, text: from.text };
      });
      if (!lines.length) return ['The conversation has no result yet.'];
      return lines.slice(-RESULTS_LISTED).map(({ head, text }) => nameWithDescription(head, text, screen.columns));
    },
  },
  '/result': {
    help: 'show all of the last result, or of the one with that NUMBER',
    async run({ conversation }, rest, terminal, signal) {
      const number = fold(rest);
      if (!/^\d*$/.test(number)) throw new EnglishRefusal('Write /result, or /result NUMBER. See /results.');
      await showText(terminal, wholeResult(conversation, number ? Number(number) : undefined), signal);
      return [];
    },
  },
  '/model': {
    help: 'show the model, or go on with another PROVIDER:MODEL',
    async run(host, rest, _terminal, signal) {
      if (rest) {
        requireTerminal('--resume with --model');
        host.model = await createModel(switchModel(host.firstChoice, rest));
        host.meter = new ContextMeter();
      }
      const { name, choice } = host.model;
      const { use } = await planRequest(host, signal);
      return [visibleLine(`${name} at ${new URL(choice.baseUrl).host} · ${contextText(use)}`)];
    },
  },
  '/usage': {
    help: 'show the tokens used so far, and how full the context is',
    async run(host, _rest, _terminal, signal) {
      const { use } = await planRequest(host, signal);
      const size = `about ${formatCount(use.tokens)} of ${formatCount(use.window)} tokens`;
      return [`${usageText(host.conversation.usage)} · ${contextText(use)}, ${size}`];
    },
  },
  '/compact': {
    help: 'summarize the conversation; say after it what to keep',
    async run(host, rest, _terminal, signal) {
      if (!host.conversation.messages.length) return ['There is nothing to compact yet.'];
      await compactNow(host, rest, signal);
      return [];
    },
  },
  '/clear': {
    help: "start a new conversation, which holds no server's data",
    run(host) {
      const ended = host.conversation;
      host.conversation = Conversation.open(undefined, 'chat', ended.system);
      host.meter = new ContextMeter();
      ended.close();
      return ['Started a new conversation.'];
    },
  },
};
