import type { ImagePart, ModelMessage, ToolResultPart } from 'ai';
import type { Content, Image } from '../../content.ts';
import type { Provider } from '../choice.ts';
import { imageParts } from '../messages.ts';

/** Anthropic's limit, which is the lowest. */
const MAX_IMAGES = 100;
/** Gemini takes 20 MB in one request, with its text. */
const MAX_BASE64 = 14 * 2 ** 20;

const NOTES = {
  unreadable: '[This image is damaged or too large to read, so it is left out.]',
  noRoom: '[This image is left out, since a request has room for only so many.]',
  refused: '[This image is left out, since the model did not take it.]',
  cut: '[A tall image follows: first all of it, then its pieces from top to bottom.]',
};

type ResultItem = Extract<ToolResultPart['output'], { type: 'content' }>['value'][number];
type StoredImage = ImagePart | Extract<ResultItem, { type: 'image-data' }>;

const leftOut = (text: string): Content => ({ text, images: [] });

function imagesIn({ role, content }: ModelMessage): StoredImage[] {
  if (role === 'user' && typeof content !== 'string') return content.filter((part) => part.type === 'image');
  if (role !== 'tool') return [];
  return content.flatMap((part) =>
    part.type === 'tool-result' && part.output.type === 'content'
      ? part.output.value.filter((item) => item.type === 'image-data')
      : [],
  );
}

/** Puts a note, images or both in the place of each stored image. */
function replaceImages(message: ModelMessage, contentOf: (image: StoredImage) => Content): ModelMessage {
  if (message.role === 'user' && typeof message.content !== 'string') {
    const content = message.content.flatMap((part): (typeof part)[] => {
      if (part.type !== 'image') return [part];
      const { text, images } = contentOf(part);
      return [...(text ? [{ type: 'text' as const, text }] : []), ...imageParts(images)];
    });
    return { ...message, content };
  }
  if (message.role !== 'tool') return message;
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result' || part.output.type !== 'content') return part;
    const all = part.output.value.map((item) =>
      item.type === 'image-data' ? contentOf(item) : leftOut('text' in item ? item.text : ''),
    );
    // One text, since each would be a response of its own for Gemini 2.
    const text = all.flatMap((one) => one.text || []).join('\n');
    const images = all.flatMap((one) => one.images).map((image) => ({ type: 'image-data' as const, ...image }));
    const output: ToolResultPart['output'] = images.length
      ? { type: 'content', value: [{ type: 'text', text }, ...images] }
      : { type: 'text', value: text };
    return { ...part, output };
  });
  return { ...message, content };
}

function fits(images: Image[], share: number): boolean {
  const size = images.reduce((sum, { data }) => sum + data.length, 0);
  return images.length <= MAX_IMAGES * share && size <= MAX_BASE64 * share;
}

/** Fits a conversation's images to a provider's limits. The stored messages keep the originals. */
export class RequestImages {
  readonly #scaled = new WeakMap<StoredImage, Content>();
  readonly #mayCut: boolean;

  constructor(provider: Provider) {
    // A local model's context is often too small for the pieces.
    this.#mayCut = provider !== 'openai-compatible';
  }

  /** The same messages always give the same result, and more messages seldom change it, so that it stays cached. */
  async fit(messages: ModelMessage[], signal: AbortSignal): Promise<ModelMessage[]> {
    const sent = new Map<StoredImage, Content>();
    const shown: StoredImage[] = [];
    const shownFit = (share: number): boolean =>
      fits(
        shown.flatMap((image) => sent.get(image)?.images ?? []),
        share,
      );
    const drop = (image: StoredImage | undefined): unknown => image && sent.set(image, leftOut(NOTES.noRoom));
    for (const stored of messages.map(imagesIn).filter(({ length }) => length)) {
      const earlier = shown.length;
      for (const image of stored) {
        signal.throwIfAborted();
        const content = await this.#scale(image);
        sent.set(image, content);
        if (content.images.length) shown.push(image);
      }
      if (shownFit(1)) continue;
      // The oldest go, and enough of them that the next few images drop no more.
      for (let count = 0; count < earlier && !shownFit(1 / 2); count++) drop(shown.shift());
      while (!shownFit(1)) drop(shown.pop());
    }
    return messages.map((message) => replaceImages(message, (image) => sent.get(image) as Content));
  }

  /** Whether `fit` has sent any image of these messages. */
  hasSent(messages: ModelMessage[]): boolean {
    return messages.flatMap(imagesIn).some((image) => this.#scaled.get(image)?.images.length);
  }

  /** Leaves out the images of these messages from now on. Returns a function that undoes this. */
  withhold(messages: ModelMessage[]): () => void {
    const stored = messages.flatMap(imagesIn);
    for (const image of stored) this.#scaled.set(image, leftOut(NOTES.refused));
    return () => {
      for (const image of stored) this.#scaled.delete(image);
    };
  }

  async #scale(image: StoredImage): Promise<Content> {
    const known = this.#scaled.get(image);
    if (known) return known;
    const { scaleImage } = await import('./scale.ts');
    const content = await scaleImage(String(image.type === 'image' ? image.image : image.data), this.#mayCut).then(
      (images) => ({ text: images.length > 1 ? NOTES.cut : '', images }),
      () => leftOut(NOTES.unreadable),
    );
    this.#scaled.set(image, content);
    return content;
  }
}
