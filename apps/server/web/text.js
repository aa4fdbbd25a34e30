// The browser can unpack and decode, so the wasm module need not carry the code for either.
import { unpack } from './unpack.js';

/**
 * A byte order mark overrules `encoding`.
 * @param {Blob} file @param {string} encoding @returns {Promise<string>}
 */
const decode = (file, encoding) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, encoding);
  });

/**
 * The text of a file in any of the notation's encodings, gzipped or not.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function textOf(bytes) {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const file = isGzip ? await unpack(bytes, 'gzip') : new Blob([bytes]);
  const text = await decode(file, 'utf-8');
  return text.includes('\ufffd') ? decode(file, 'windows-1252') : text;
}
