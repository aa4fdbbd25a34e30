// Opening a FEN or PGN that is pasted, dropped or chosen, and choosing among a file's games.
import { openDialog } from '../dialog.js';
import { fill, h, messageOf, sentence } from '../dom.js';
import { count } from '../game/words.js';
import { isForControl } from '../shortcuts.js';
import { VARIANTS } from '../variants.js';
import { recordRoute } from './links.js';
import { occasion, pairing } from './words.js';

/** @import { ImportedGame, VariantId } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */

const MOST_LISTED = 200;

/**
 * The last file that held several games. It outlives the screen, which each game starts anew.
 * @type {ImportedGame[]}
 */
export let lastFile = [];

/** @param {Transport} transport @param {VariantId} variant @param {Blob} source */
async function open(transport, variant, source) {
  const games = await transport.read(new Uint8Array(await source.arrayBuffer()), variant);
  const [first] = games;
  if (games.length > 1) {
    lastFile = games;
    chooseGame();
  } else if (first.type === 'refused') throw new Error(first.message);
  else await show(first.pgn);
}

/** A new entry in the history, so that Back leads to what was on the board. @param {string} pgn */
async function show(pgn) {
  location.hash = await recordRoute(pgn, 0);
  document.querySelector('dialog')?.close();
}

/**
 * Takes whatever is pasted or dropped on the page, until `signal`.
 * @param {Transport} transport @param {VariantId} variant @param {AbortSignal} signal
 */
export function acceptGames(transport, variant, signal) {
  /** @param {Event} event @param {DataTransfer | null} data */
  function take(event, data) {
    const text = data?.getData('text/plain') ?? '';
    const file = data?.files[0];
    if (!file && (isForControl(event) || !text.trim())) return;
    event.preventDefault();
    open(transport, variant, file ?? new Blob([text])).catch((error) =>
      openImport(transport, variant, file ? '' : text, messageOf(error)),
    );
  }
  addEventListener('paste', (event) => take(event, event.clipboardData), { signal });
  addEventListener('drop', (event) => take(event, event.dataTransfer), { signal });
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
}

/**
 * @param {Transport} transport @param {VariantId} variant
 * @param {string} text what could not be read, to be mended @param {string} why
 */
export function openImport(transport, variant, text = '', why = '') {
  document.querySelector('dialog')?.close();
  const field = h('textarea', { rows: 7, spellcheck: 'false', autofocus: true }, text);
  const problem = h('p', { class: 'problem', role: 'alert' }, why);
  const attempt = (/** @type {Blob} */ source) =>
    open(transport, variant, source).catch((error) => (problem.textContent = messageOf(error)));
  const picker = h('input', { type: 'file', hidden: true });
  picker.addEventListener('change', async () => {
    if (picker.files?.[0]) await attempt(picker.files[0]);
    picker.value = '';
  });
  openDialog(
    'Open a game or position',
    h('label', { class: 'field' }, 'FEN or PGN', field),
    problem,
    h(
      'div',
      { class: 'choices' },
      h('button', { onclick: () => picker.click() }, 'Choose a file'),
      h('button', { class: 'primary', onclick: () => attempt(new Blob([field.value])) }, 'Open'),
    ),
    picker,
  );
}

export function chooseGame() {
  document.querySelector('dialog')?.close();
  const entries = lastFile.map((game) => {
    if (game.type === 'refused') return { title: '', detail: sentence(game.message) };
    const { name, colors } = VARIANTS[game.variant];
    const facts = [name, occasion(game), count(Math.ceil(game.plies / colors.length), 'move')];
    return { title: pairing(game), detail: facts.filter(Boolean).join(' · '), pgn: game.pgn };
  });
  const list = h('ul', { class: 'game-choice' });
  const search = h('input', { type: 'search', placeholder: 'Name, event or date' });
  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ title, detail }) =>
      words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)),
    );
    const items = found.slice(0, MOST_LISTED).map(({ title, detail, pgn }) => {
      if (!pgn) return h('li', { class: 'problem small' }, detail);
      const label = [h('bdi', {}, title), h('small', { class: 'muted' }, detail)];
      return h('li', {}, h('button', { onclick: () => show(pgn) }, label));
    });
    const rest = found.length - items.length;
    const note = rest > 0 ? `${rest} more; search to find them.` : 'No game matches.';
    fill(list, items, (rest > 0 || found.length === 0) && h('li', { class: 'muted small' }, note));
  }
  search.addEventListener('input', filter);
  filter();
  openDialog(
    `Choose from ${entries.length} games`,
    h('label', { class: 'field' }, 'Search', search),
    list,
  );
}
