import { Failure, type Finding, info, warning } from '../../client/failures/failure.ts';
import { isObject, parseJson } from '../../client/json.ts';
import { chooseModel, type ModelChoice, type ModelFlags, NoModel } from '../models/choice.ts';
import { explainProviderFailure } from '../models/provider-failure.ts';

function headersOf({ provider, apiKey }: ModelChoice): Record<string, string> {
  if (!apiKey) return {};
  if (provider === 'anthropic') return { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' };
  return provider === 'google' ? { 'x-goog-api-key': apiKey } : { authorization: `Bearer ${apiKey}` };
}

/** Asks the provider for its list of models, which costs no tokens. */
export async function checkModel(flags: ModelFlags, signal: AbortSignal): Promise<Finding[]> {
  let choice: ModelChoice;
  try {
    choice = chooseModel(flags);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // Only chat and run need one.
    return [error instanceof NoModel ? { ...error.finding, severity: 'info' } : error.finding];
  }

  const { provider, id, baseUrl } = choice;
  const host = new URL(baseUrl).host;
  let status: number;
  let body: unknown;
  try {
    const response = await fetch(`${baseUrl}/models`, { headers: headersOf(choice), redirect: 'manual', signal });
    ({ status } = response);
    body = parseJson(await response.text());
  } catch (error) {
    const { cause, message } = error as Error & { cause?: Error };
    return [explainProviderFailure(choice, undefined, cause?.message || message).finding];
  }

  const { error, data } = isObject(body) ? body : {};
  if (status === 404 || (status === 200 && !isObject(body)))
    return [
      warning(
        'model',
        `${host} has no list of models at this address, so nothing more was checked.`,
        'Check --base-url.',
      ),
    ];
  if (status !== 200)
    return [explainProviderFailure(choice, status, String(isObject(error) ? error.message : (error ?? ''))).finding];
  // The three providers page their lists and take aliases. A local server lists all that it has.
  const names = provider === 'openai-compatible' && Array.isArray(data) ? data.map((model) => String(model?.id)) : [id];
  if (names.includes(id) || names.includes(`${id}:latest`))
    return [
      info('model', `${host} answers${choice.apiKey ? ', and takes the key' : ''}. The model is ${provider}:${id}.`),
    ];
  return [
    warning(
      'model',
      `${host} does not list ${id}. It has: ${names.slice(0, 20).join(', ') || 'none'}.`,
      "Check the model's name, or download it.",
    ),
  ];
}
