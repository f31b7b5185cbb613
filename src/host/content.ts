import { isDeepStrictEqual } from 'node:util';
import type {
  CallToolResult,
  ContentBlock,
  ReadResourceResult,
  SamplingMessageContentBlock,
} from '@modelcontextprotocol/client';
import { formatCount } from '../base/text.ts';
import { isObject, parseJson } from './json.ts';

/** What every provider takes. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const MAX_IMAGE_BASE64 = 5 * 2 ** 20;
const MAX_IMAGES = 10;

export type Block = ContentBlock | SamplingMessageContentBlock;

/** What a server returned, as a model or a person can take it. */
export interface Content {
  text: string;
  images: { data: string; mediaType: string }[];
}

export function plain(text: string): Content {
  return { text, images: [] };
}

export function contentOf(blocks: Block[]): Content {
  const images: Content['images'] = [];
  function binary(data: string, mediaType = 'binary data'): string {
    const label = `${mediaType}, ${formatCount(Buffer.byteLength(data, 'base64'))} bytes`;
    if (mediaType.startsWith('text/')) return Buffer.from(data, 'base64').toString();
    if (!IMAGE_TYPES.includes(mediaType) || !data || data.length > MAX_IMAGE_BASE64 || images.length >= MAX_IMAGES) {
      return `[${label}: of a kind or size that can't be passed on]`;
    }
    images.push({ data, mediaType });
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

/** Servers put the answer in either half, so both are kept unless one only repeats the other. */
export function resultContent({ content, structuredContent: structured }: CallToolResult): Content {
  const { text, images } = contentOf(content);
  const wrapped =
    isObject(structured) && Object.keys(structured).length === 1 ? Object.values(structured)[0] : structured;
  if (structured === undefined || wrapped === text || isDeepStrictEqual(parseJson(text), structured))
    return { text, images };
  // The shorter comes first, so that a part of a long result holds it whole.
  const halves = [text, JSON.stringify(structured)].filter(Boolean).sort((a, b) => a.length - b.length);
  return { text: halves.join('\n'), images };
}
