import { EnglishRefusal } from '../../base/refusal.ts';

/** Where a problem lies. `upstream` is the service behind a server. */
export type Layer = 'config' | 'launch' | 'connect' | 'auth' | 'protocol' | 'discovery' | 'tool' | 'upstream' | 'model';

/** One thing that was found out about a server or a model. */
export interface Finding {
  layer: Layer;
  severity: 'error' | 'warning' | 'info';
  /** What happened, with its evidence on further lines. */
  message: string;
  fix: string;
}

export function formatFinding({ layer, message, fix }: Finding): string {
  return `[${layer}] ${message}${fix && `\nFix: ${fix}`}`;
}

export function errorFinding(layer: Layer, message: string, fix: string): Finding {
  return { layer, severity: 'error', message, fix };
}

export function warning(layer: Layer, message: string, fix: string): Finding {
  return { layer, severity: 'warning', message, fix };
}

export function info(layer: Layer, message: string): Finding {
  return { layer, severity: 'info', message, fix: '' };
}

/** A refusal that names the broken layer and a fix. */
export class Failure extends EnglishRefusal {
  readonly finding: Finding;
  /** The request may have reached the server, and may have been carried out. */
  isOutcomeUnknown = false;

  constructor(layer: Layer, message: string, fix: string) {
    const finding = errorFinding(layer, message, fix);
    super(formatFinding(finding));
    this.finding = finding;
  }
}

export function withUnknownOutcome(failure: Failure): Failure {
  failure.isOutcomeUnknown = true;
  return failure;
}

export function findingOf(error: unknown): Finding {
  if (error instanceof Failure) return error.finding;
  throw error;
}
