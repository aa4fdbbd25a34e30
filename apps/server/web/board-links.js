// Links that hold a whole position or game. The number after the screen's name is their format.
import { unpack } from './unpack.js';

/** @import { AnalysisState, HouseRuleId } from './protocol.js' */
/** @import { Ruleset } from './rulebook/book.js' */

/** Links with house rules have a format of their own, which a release without them refuses. */
const [STANDARD, WITH_HOUSE_RULES] = ['1', '2'];
/** So has a position with a drawing: its shapes, its caption, and then a link of those formats. */
const WITH_DRAWING = '3';

/** @typedef {{ shapes: string[], caption: string }} Drawing */

/** Unlike `encodeURIComponent`, it takes half an emoji. @param {string} text */
const escaped = (text) => String(new URLSearchParams({ text })).slice('text='.length);

/**
 * @param {Ruleset} ruleset @param {string} [fen] the start if left out
 * @param {Partial<Drawing>} drawing
 */
function position({ variant, house }, fen, { shapes = [], caption = '' } = {}) {
  const isDrawn = shapes.length > 0 || caption !== '';
  const drawing = isDrawn ? [WITH_DRAWING, shapes.join(','), escaped(caption)] : [];
  const game =
    house.length > 0 ? [WITH_HOUSE_RULES, variant, house.join(',')] : [STANDARD, variant];
  return [...drawing, ...game, ...(fen ? [fen.replaceAll(' ', '_')] : [])].join('/');
}

/** @type {typeof position} */
export const positionRoute = (...parts) => `#/analysis/${position(...parts)}`;

/** @type {typeof position} */
export const editorRoute = (...parts) => `#/editor/${position(...parts)}`;

/** @param {Ruleset} ruleset @param {string} fen */
export const refereeRoute = (ruleset, fen) => `#/referee/${position(ruleset, fen)}`;

/** @param {string} id */
export const reviewRoute = (id) => `#/review/${id}`;

/** @param {{ pgn: string, node?: number, house?: HouseRuleId[] }} record */
export async function recordRoute({ pgn, node = 0, house = [] }) {
  const packed = new Blob([pgn]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const safe = text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#/analysis/${house.length > 0 ? WITH_HOUSE_RULES : STANDARD}/game/${safe}/${node}`;
}

/**
 * @param {string} link what follows the screen's name
 * @returns {Promise<AnalysisState>}
 */
export async function readLink(link) {
  const parts = link.split('/');
  const [format, kind, ...rest] = parts.slice(parts[0] === WITH_DRAWING ? 3 : 0);
  if (Number(format) > Number(WITH_DRAWING))
    throw new Error('this link was made by a newer version of vorchess');
  try {
    if (![STANDARD, WITH_HOUSE_RULES].includes(format) || !kind) throw new Error('no format');
    if (kind === 'game') return { pgn: await readRecord(rest[0]), node: Number(rest[1] ?? 0) || 0 };
    const house = format === STANDARD ? [] : decodeURIComponent(rest.shift() ?? '').split(',');
    if (house.includes('')) throw new Error('no house rule');
    const fen = decodeURIComponent(rest.join('/')).replaceAll('_', ' ');
    return /** @type {AnalysisState} */ ({ variant: kind, house, fen: fen || undefined });
  } catch (cause) {
    throw new Error('this link is damaged; perhaps only part of it was copied', { cause });
  }
}

/** @param {string} link what follows the screen's name @returns {Drawing} */
export function readDrawing(link = '') {
  const [format, list = '', text = ''] = link.split('/');
  if (format !== WITH_DRAWING) return { shapes: [], caption: '' };
  const fields = new URLSearchParams(`list=${list}&text=${text}`);
  const shapes = fields.get('list')?.match(/[GRBY](@|[a-y][1-8]){1,2}/g) ?? [];
  return { shapes, caption: fields.get('text') ?? '' };
}

/** @param {string} text */
async function readRecord(text) {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(binary, (char) => char.charCodeAt(0));
  return (await unpack(bytes, 'deflate')).text();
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
