// Links that hold a whole position or game. The number after the screen's name is their format.

/** @import { AnalysisState, VariantId } from '../protocol.js' */

const FORMAT = '1';
const LARGEST_GAME = 4 << 20;

/** @param {string} fen */
const packFen = (fen) => fen.replaceAll(' ', '_');

/** @param {VariantId} variant @param {string} [fen] the start if left out */
const position = (variant, fen) => `${FORMAT}/${variant}${fen ? `/${packFen(fen)}` : ''}`;

/** @param {VariantId} variant @param {string} [fen] */
export const positionRoute = (variant, fen) => `#/analysis/${position(variant, fen)}`;

/** @param {VariantId} variant @param {string} [fen] */
export const editorRoute = (variant, fen) => `#/editor/${position(variant, fen)}`;

/** @param {string} id */
export const reviewRoute = (id) => `#/review/${id}`;

/** @param {string} pgn @param {number} node */
export async function recordRoute(pgn, node) {
  const packed = new Blob([pgn]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const safe = text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#/analysis/${FORMAT}/game/${safe}/${node}`;
}

/**
 * @param {string} link what follows the screen's name
 * @returns {Promise<AnalysisState>}
 */
export async function readLink(link) {
  const [format, kind, ...rest] = link.split('/');
  if (Number(format) > Number(FORMAT))
    throw new Error('this link was made by a newer version of vorchess');
  try {
    if (format !== FORMAT || !kind) throw new Error('no format');
    if (kind === 'game') return { pgn: await unpack(rest[0]), node: Number(rest[1] ?? 0) || 0 };
    const fen = decodeURIComponent(rest.join('/')).replaceAll('_', ' ');
    return { variant: /** @type {VariantId} */ (kind), fen: fen || undefined };
  } catch (cause) {
    throw new Error('this link is damaged; perhaps only part of it was copied', { cause });
  }
}

/** @param {string} text */
async function unpack(text) {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LARGEST_GAME) throw new Error('too large');
      output.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (char) => char.charCodeAt(0))]).stream();
  const plain = packed.pipeThrough(new DecompressionStream('deflate')).pipeThrough(bounded);
  return new Response(plain).text();
}

/**
 * Gives a function that keeps a screen's work in the address bar, where a reload and Back find it.
 * @param {AbortSignal} signal
 */
export function addressKeeper(signal) {
  let [ours, latest, timer] = [location.hash, 0, 0];
  /** @param {string} route */
  function write(route) {
    // The user may have followed a link a moment ago.
    if (signal.aborted || location.hash !== ours) return;
    try {
      history.replaceState(null, '', route);
      ours = location.hash;
    } catch {
      // Safari refuses more than a hundred changes in ten seconds.
      timer = setTimeout(() => write(route), 1000);
    }
  }
  return async (/** @type {Promise<string> | string} */ coming) => {
    const [turn, route] = [++latest, await coming];
    clearTimeout(timer);
    if (turn === latest) write(route);
  };
}
