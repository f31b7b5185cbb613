/** For bytes that are cached. Node slices small buffers from a shared pool, and one slice keeps the whole pool in memory. */
export function inOwnBuffer(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return bytes.length === bytes.buffer.byteLength ? (bytes as Uint8Array<ArrayBuffer>) : new Uint8Array(bytes);
}
