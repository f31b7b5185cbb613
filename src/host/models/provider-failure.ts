import { oneLine, shorten } from '../../base/text.ts';
import { Failure } from '../../client/failures/failure.ts';
import { maskSecrets } from '../../client/secrets.ts';
import { type ModelChoice, PROVIDERS } from './choice.ts';
import type { ProviderError } from './provider-error.ts';
import { isOverflow } from './window/overflow.ts';

/** The provider refused a request as more than the model takes, in tokens or bytes. A shorter one may work. */
export class ContextOverflow extends Failure {}

export function explainProviderFailure(choice: ModelChoice, error: ProviderError): Failure {
  const { provider, id, baseUrl, apiKey } = choice;
  const { status, reason, proxyError } = error;
  if (proxyError) return new Failure('model', proxyError.message, proxyError.fix);
  const said = shorten(oneLine(maskSecrets(reason, [apiKey ?? ''])), 500);
  const fail = (what: string, fix: string): Failure =>
    new Failure('model', `${new URL(baseUrl).host} ${what}: ${said}`, fix);
  // Google answers 400 to a wrong key.
  if (status === 401 || status === 403 || (status === 400 && /API key/.test(reason)))
    return fail(`refused the key (HTTP ${status})`, `Check ${PROVIDERS[provider].keys[0]}.`);
  if (isOverflow(error))
    return new ContextOverflow(
      'model',
      `The conversation is too long for the model: ${said}`,
      'Start a new one, or use a model with a larger context.',
    );
  if (status === 404) return fail('answered HTTP 404', `Check the model's name, ${id}, and --base-url.`);
  if (status === 429 || status === 413 || (status ?? 0) >= 500)
    return fail(`answered HTTP ${status}`, 'Try again later, or check your quota.');
  if (status && status >= 400)
    return fail(
      `refused the request (HTTP ${status})`,
      'If the conversation is too long, use /compact in chat, or start a new one.',
    );
  if (status && status >= 300)
    return fail(
      `answered HTTP ${status}`,
      'Ringi follows no redirect. Give the address that it leads to as --base-url.',
    );
  return fail('gave no usable answer', 'Check that it is running, and --base-url.');
}
