import type { ContentBlock } from '@modelcontextprotocol/client';

/** The bytes of an image, of audio or of a binary resource. */
export function base64Of(block: ContentBlock): string | undefined {
  if (block.type === 'resource') return 'blob' in block.resource ? block.resource.blob : undefined;
  return block.type === 'image' || block.type === 'audio' ? block.data : undefined;
}
