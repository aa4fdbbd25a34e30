import { Refusal } from './transport/refusal.js';

const LARGEST_MIB = 4;

/**
 * Decompresses, up to a limit, since a few bytes can stand for any number.
 * @param {Uint8Array<ArrayBuffer>} bytes @param {'deflate' | 'gzip'} format
 */
export async function unpack(bytes, format) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
  const [reader, chunks] = [stream.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let size = 0; size <= LARGEST_MIB << 20;) {
    const { done, value } = await reader.read().catch(() => {
      throw new Refusal({ code: 'invalid', message: 'the file is damaged or cut short' });
    });
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  throw new Refusal({ code: 'invalid', message: `this unpacks to more than ${LARGEST_MIB} MiB` });
}
