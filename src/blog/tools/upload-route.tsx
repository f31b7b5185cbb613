import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { type Message, message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { addressOf } from '../../guard/http/address.ts';
import { connectionOf } from '../../guard/http/node-adapter.ts';
import { createOpenLimit } from '../../guard/http/open-limit.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { logOf } from '../../guard/http/request-log.ts';
import { createRateLimit } from '../../guard/rate-limit.ts';
import { CardPage, type Html, Notice } from '../../web/document.tsx';
import { type Failure, failureOf } from '../../web/failure.ts';
import { limitBody, readFormData } from '../../web/form-body.ts';
import { defaultHeaders, PRIVATE_HEADERS } from '../../web/headers.ts';
import { inBrowserLanguage, t, translate } from '../../web/language.ts';
import type { Blog } from '../blog.ts';
import { completeUpload, IMAGE_TYPES, imageTooLarge, MAX_IMAGE_BYTES, requireOpenUpload } from '../images/uploads.ts';

const MULTIPART_OVERHEAD = 64 * 1024;
const AT_ONCE_MB = 64;

function UploadPage({ problem }: { problem?: string }): Html {
  return (
    <CardPage title={t('Upload an image')}>
      {problem && <Notice kind="problem">{problem}</Notice>}
      <form method="post" enctype="multipart/form-data" class="stack">
        <label>
          {t('Image')}
          <input type="file" name="file" accept={IMAGE_TYPES} required />
          <small>{t('PNG, JPEG, GIF, WebP or AVIF, up to 10 MB. Its location data is removed.')}</small>
        </label>
        <button type="submit" class="primary">
          {t('Upload')}
        </button>
      </form>
    </CardPage>
  );
}

function wantsPage(c: Context): boolean {
  return c.req.header('accept')?.includes('text/html') ?? false;
}

function fail(c: Context, { status, message }: Omit<Failure, 'title'>): Response | Promise<Response> {
  return wantsPage(c) ? c.html(<UploadPage problem={message} />, status) : c.json({ error: message }, status);
}

/** The file is the whole body, whatever type curl calls it, or the one file of a form. */
async function readFile(c: Context): Promise<Uint8Array> {
  if (!c.req.header('content-type')?.startsWith('multipart/form-data'))
    return new Uint8Array(await c.req.arrayBuffer());
  const [file, ...others] = [...(await readFormData(c)).values()].filter((value) => typeof value !== 'string');
  if (!file || others.length) throw new Refusal('upload.one_file', {});
  return new Uint8Array(await file.arrayBuffer());
}

function askToWait(c: Context, seconds: number, reason: Message): Response | Promise<Response> {
  c.header('Retry-After', String(seconds));
  return fail(c, { status: 429, message: translate(reason) });
}

/** The URL is the only credential, so there is no cookie for another site to ride on. */
export function uploadRoute(blog: Blog, { publicUrl, rateLimit, trustedHops, shared, log }: WebOptions): Hono {
  const limit = createRateLimit(rateLimit, { name: 'upload', shared });
  const holdBytes = createOpenLimit(AT_ONCE_MB * 2 ** 20);
  const secretOf = (c: Context): string => c.req.param('secret') ?? '';

  /** Before any of the body is read. */
  const admit: MiddlewareHandler = async (c, next) => {
    const wait = await limit.take(addressOf(c, trustedHops));
    if (wait) return askToWait(c, wait, message('upload.too_many', { count: rateLimit, seconds: wait }));
    const { agent } = await requireOpenUpload(blog, secretOf(c));
    const handled = new AbortController();
    const bytes = Math.min(Number(c.req.header('content-length') ?? Infinity), MAX_IMAGE_BYTES);
    const hasRoom = holdBytes(connectionOf(c)?.finished ?? handled.signal, `${agent.tokenId}`, bytes);
    if (!hasRoom) return askToWait(c, 5, message('upload.too_much_at_once', { size: AT_ONCE_MB }));
    await next().finally(() => handled.abort());
  };

  async function receive(c: Context): Promise<Response> {
    const { path, markdown } = await completeUpload(blog, secretOf(c), await readFile(c));
    if (!wantsPage(c)) return c.json({ url: publicUrl.origin + path, markdown }, 201);
    return c.html(
      <CardPage title={t('Uploaded')}>
        <p>
          {t('Tell your AI app that the image is in. It stays private until an article that shows it is published.')}
        </p>
      </CardPage>,
      201,
    );
  }

  return (
    new Hono()
      .use(defaultHeaders(PRIVATE_HEADERS), inBrowserLanguage)
      // The same page for every secret: it tells a visitor nothing, and a token can put nothing on it.
      .get('/:secret', (c) => c.html(<UploadPage />))
      .on(['PUT', 'POST'], '/:secret', admit, limitBody(MAX_IMAGE_BYTES + MULTIPART_OVERHEAD, imageTooLarge), receive)
      .onError((error, c) => fail(c, failureOf(error, logOf(c, log))))
  );
}
