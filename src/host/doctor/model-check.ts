import { formatCount } from '../../base/text.ts';
import { Failure, type Finding, info, warning } from '../../client/failures/failure.ts';
import { isObject } from '../../client/json.ts';
import { chooseModel, type ModelChoice, type ModelFlags, NoModel } from '../models/choice.ts';
import { readProviderError } from '../models/provider-error.ts';
import { explainProviderFailure } from '../models/provider-failure.ts';
import { RAISE_CONTEXT, SMALL_CONTEXT } from '../models/window/context-window.ts';
import { findModel, getFromProvider, lookUpWindow } from '../models/window/lookup.ts';
import type { Examination } from './examine.ts';

const checked = (...findings: Finding[]): Examination => ({ checked: true, findings });
const notChecked = (reason: Finding): Examination => ({ checked: false, findings: [reason] });

async function describeModel(choice: ModelChoice, signal: AbortSignal): Promise<Finding[]> {
  const { provider, id, baseUrl, apiKey, contextWindow: set } = choice;
  const stated = await lookUpWindow(choice, signal);
  const window = set ?? stated;
  const size = window ? `, with a context of ${formatCount(window)} tokens` : '';
  const answers = `${new URL(baseUrl).host} answers${apiKey ? ', and takes the key' : ''}.`;
  const findings = [info('model', `${answers} The model is ${provider}:${id}${size}.`)];
  if (provider !== 'openai-compatible' || !stated || stated > SMALL_CONTEXT) return findings;
  const small = `A context of ${formatCount(stated)} tokens leaves little room for tools and their results.`;
  return [...findings, warning('model', small, RAISE_CONTEXT)];
}

/** Asks the provider for its list of models, which costs no tokens. */
export async function checkModel(flags: ModelFlags, signal: AbortSignal): Promise<Examination> {
  let choice: ModelChoice;
  try {
    choice = chooseModel(flags);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // Only chat and run need one.
    return error instanceof NoModel ? notChecked({ ...error.finding, severity: 'info' }) : checked(error.finding);
  }

  const { provider, id, baseUrl } = choice;
  const host = new URL(baseUrl).host;
  let status: number;
  let body: unknown;
  try {
    ({ status, body } = await getFromProvider(choice, 'models', signal));
  } catch (error) {
    return checked(explainProviderFailure(choice, readProviderError(error)).finding);
  }

  const { error, data } = isObject(body) ? body : {};
  if (status === 404 || (status === 200 && !isObject(body)))
    return notChecked(
      warning(
        'model',
        `${host} has no list of models at this address, so nothing more was checked.`,
        'Check --base-url.',
      ),
    );
  if (status !== 200) {
    const reason = String(isObject(error) ? error.message : (error ?? ''));
    return checked(explainProviderFailure(choice, { status, reason, text: reason }).finding);
  }
  // The three providers page their lists and take aliases. A local server lists all that it has.
  if (provider !== 'openai-compatible' || !Array.isArray(data) || findModel(data, id))
    return checked(...(await describeModel(choice, signal)));
  const names = data.map((model) => String(model?.id));
  return checked(
    warning(
      'model',
      `${host} does not list ${id}. It has: ${names.slice(0, 20).join(', ') || 'none'}.`,
      "Check the model's name, or download it.",
    ),
  );
}
