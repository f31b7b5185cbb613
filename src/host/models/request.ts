import type { ModelMessage } from 'ai';
import type { JsonObject } from '../../client/json.ts';

export interface OfferedTool {
  name: string;
  description: string;
  schema: JsonObject;
}

export interface ModelRequest {
  system?: string;
  messages: ModelMessage[];
  tools?: OfferedTool[];
  maxOutputTokens?: number;
  signal: AbortSignal;
  onText?(text: string): void;
}
