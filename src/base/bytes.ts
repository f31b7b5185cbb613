/** For bytes that are kept. Node cuts small buffers from a larger one, all of which stays as long as they do. */
export function withoutSlack(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return bytes.length === bytes.buffer.byteLength ? (bytes as Uint8Array<ArrayBuffer>) : new Uint8Array(bytes);
}
