import { isDeepStrictEqual } from 'node:util';
import type {
  CallToolResult,
  ContentBlock,
  ReadResourceResult,
  SamplingMessageContentBlock,
} from '@modelcontextprotocol/client';
import { formatCount } from '../base/text.ts';
import { base64Of } from '../client/content-blocks.ts';
import { isObject, parseJson } from '../client/json.ts';

/** The types that can be passed on, by their first bytes in hex, since servers mislabel images. */
const IMAGE_TYPES = Object.entries({
  'image/png': /^89504e47/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^47494638/,
  'image/webp': /^52494646.{8}57454250/,
});
/** Images are stored as they come, and scaled down when they are sent. */
const MAX_IMAGE_BYTES = 20 * 2 ** 20;
const MAX_IMAGES = 10;

export type Block = ContentBlock | SamplingMessageContentBlock;

export interface Image {
  /** In base64. */
  data: string;
  mediaType: string;
}

/** What a server returned, as a model or a person can take it. */
export interface Content {
  text: string;
  images: Image[];
}

export function plain(text: string): Content {
  return { text, images: [] };
}

export function contentOf(blocks: Block[]): Content {
  const images: Image[] = [];
  function binary(data: string, claimed = 'binary data'): string {
    const bytes = Buffer.from(data, 'base64');
    if (claimed.startsWith('text/')) return bytes.toString();
    const mediaType = IMAGE_TYPES.find(([, start]) => start.test(bytes.toString('hex', 0, 12)))?.[0];
    const label = `${mediaType ?? claimed}, ${formatCount(bytes.length)} bytes`;
    if (!mediaType || bytes.length > MAX_IMAGE_BYTES || images.length >= MAX_IMAGES) {
      return `[${label}: of a kind or size that can't be passed on]`;
    }
    // Encoded again, since some servers break their base64 into lines.
    images.push({ data: bytes.toString('base64'), mediaType });
    return `[${label}]`;
  }
  const parts = blocks.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'image' || block.type === 'audio') return binary(block.data, block.mimeType);
    if (block.type === 'resource_link') return `[resource ${block.uri}: ${block.description ?? block.name}]`;
    if (block.type !== 'resource') return JSON.stringify(block);
    const { resource } = block;
    return `[resource ${resource.uri}]\n${'text' in resource ? resource.text : binary(resource.blob, resource.mimeType)}`;
  });
  return { text: parts.join('\n'), images };
}

export function resourceContent({ contents }: ReadResourceResult): Content {
  return contentOf(contents.map((resource) => ({ type: 'resource', resource })));
}

/** The answer may be in `content` or in `structuredContent`, so both are kept unless one repeats the other. */
export function resultContent({ content, structuredContent: structured }: CallToolResult): Content {
  const { text, images } = contentOf(content);
  const wrapped =
    isObject(structured) && Object.keys(structured).length === 1 ? Object.values(structured)[0] : structured;
  // Servers in some languages write null where they have none.
  const isAbsent = structured === undefined || (structured === null && content.length > 0);
  const isRepeated =
    wrapped === text || isDeepStrictEqual(wrapped, content) || isDeepStrictEqual(parseJson(text), structured);
  if (isAbsent || isRepeated) return { text, images };
  const binaries = new Set<unknown>(content.map(base64Of).filter(Boolean));
  const json = JSON.stringify(structured, (_key, value) => (binaries.has(value) ? '[given as a block]' : value));
  // The shorter comes first, so that it is not cut off when the result is too long to send at once.
  const both = [text, json].filter(Boolean).sort((a, b) => a.length - b.length);
  return { text: both.join('\n'), images };
}
