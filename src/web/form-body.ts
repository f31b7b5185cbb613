import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../base/refusal.ts';

export function limitBody(maxSize: number, refusal: () => Refusal): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError: () => {
      throw refusal();
    },
  });
}

export function unreadableForm(): Refusal {
  return new Refusal('form.unreadable', {});
}

/** Of a file field's values. A field in which nothing was chosen still sends a file, without a name. */
export function chosenFiles(values: unknown[] = []): File[] {
  return values.filter((value): value is File => value instanceof File && value.name !== '');
}

export function readFormData(c: Context): Promise<FormData> {
  return c.req.formData().catch(() => Promise.reject(unreadableForm()));
}
