// Opening a FEN or PGN that is pasted, dropped or chosen, and choosing among a file's games.
import { recordRoute } from '../board-links.js';
import { openDialog } from '../dialog.js';
import { fill, h, messageOf, sentence } from '../dom.js';
import { describeHouse, rulesOf } from '../rulebook/book.js';
import { isForControl } from '../shortcuts.js';
import { VARIANTS, variantSelect } from '../variants.js';
import { count } from '../words.js';
import { occasion, pairing } from './words.js';

/** @import { ImportedGame, VariantId } from '../protocol.js' */
/** @import { Ruleset } from '../rulebook/book.js' */
/** @import { Reading, Transport } from '../transport/types.js' */
/** @typedef {{ source: Blob, reading: Reading, games: ImportedGame[] }} GameFile */

const MOST_LISTED = 200;

/**
 * The last file that held several games. It outlives the screen, which each game starts anew.
 * @type {GameFile | undefined}
 */
export let lastFile;

/**
 * Where the game last opened came from, so that it can be read again.
 * @type {{ file: GameFile, index: number } | undefined}
 */
let lastOpened;

/** @param {Transport} transport @param {Blob} source @param {Reading} reading @returns {Promise<GameFile>} */
async function read(transport, source, reading) {
  // A copy, since a file on disk may change or go.
  const bytes = new Uint8Array(await source.arrayBuffer());
  const file = { source: new Blob([bytes]), reading, games: await transport.read(bytes, reading) };
  if (file.games.length > 1) lastFile = file;
  return file;
}

/** @param {Transport} transport @param {GameFile} file @param {VariantId} variant */
const readAs = (transport, { source, reading }, variant) =>
  read(transport, source, { ...reading, variant, exact: true });

/** @param {Transport} transport @param {Blob} source @param {Reading} reading */
async function open(transport, source, reading) {
  const file = await read(transport, source, reading);
  if (file.games.length > 1) chooseGame(transport);
  else await show(file, 0);
}

/** @param {ImportedGame & { type: 'refused' }} game */
function describeRefusal({ message, assumed_variant: assumed }) {
  const reading = assumed ? ` It names no game, and was read as ${VARIANTS[assumed].name}.` : '';
  return sentence(message) + reading;
}

/**
 * Makes a new entry in the history, so that Back leads to what was on the board.
 * @param {GameFile} file @param {number} index
 */
async function show(file, index) {
  const game = file.games[index];
  if (!game) throw new Error('read in that way, the file has no such game');
  if (game.type === 'refused') throw new Error(describeRefusal(game));
  lastOpened = { file, index };
  location.hash = await recordRoute(game);
  document.querySelector('dialog')?.close();
}

/**
 * Says which game a record was taken for, if it has just been opened and names none, and lets that
 * be changed.
 * @param {Transport} transport @param {string} pgn what is on the board
 */
export function assumption(transport, pgn) {
  if (!lastOpened) return undefined;
  const { file, index } = lastOpened;
  const game = file.games[index];
  if (game.type !== 'game' || game.pgn !== pgn || !game.assumed_variant) return undefined;
  const [choice, problem] = [h('div'), h('p', { class: 'problem small', role: 'alert' })];
  const offer = () =>
    fill(choice, variantSelect('No game is named. Read as', game.variant, reread));
  /** @param {VariantId} variant */
  async function reread(variant) {
    try {
      const again = await readAs(transport, file, variant);
      const found = again.games[index];
      if (found?.type === 'game' && found.variant !== variant)
        throw new Error(`this position is not one of ${VARIANTS[variant].name}`);
      await show(again, index);
    } catch (error) {
      problem.textContent = messageOf(error);
      offer().querySelector('select')?.focus();
    }
  }
  return h('div', { class: 'assumption' }, offer(), problem);
}

/**
 * Takes whatever is pasted or dropped on the page, until `signal`.
 * @param {Transport} transport @param {Ruleset} ruleset the board's @param {AbortSignal} signal
 */
export function acceptGames(transport, { variant, house }, signal) {
  /** @param {Event} event @param {DataTransfer | null} data */
  function take(event, data) {
    const text = data?.getData('text/plain') ?? '';
    const file = data?.files[0];
    if (!file && (isForControl(event) || !text.trim())) return;
    event.preventDefault();
    open(transport, file ?? new Blob([text]), { variant, house, exact: false }).catch((error) =>
      openImport(transport, { variant, house }, file ?? text, messageOf(error)),
    );
  }
  addEventListener('paste', (event) => take(event, event.clipboardData), { signal });
  addEventListener('drop', (event) => take(event, event.dataTransfer), { signal });
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
}

/**
 * @param {Transport} transport @param {Ruleset} ruleset the board's
 * @param {string | Blob} refused what could not be read, to be mended or read as another game
 * @param {string} why
 */
export function openImport(transport, { variant, house }, refused = '', why = '') {
  document.querySelector('dialog')?.close();
  let [reading, file] = [
    { variant, house, exact: false },
    refused instanceof Blob ? refused : undefined,
  ];
  const text = typeof refused === 'string' ? refused : '';
  const field = h('textarea', { rows: 7, spellcheck: 'false', autofocus: true }, text);
  const problem = h('p', { class: 'problem', role: 'alert' }, why);
  const attempt = (source = file && !field.value.trim() ? file : new Blob([field.value])) =>
    open(transport, source, reading).catch((error) => (problem.textContent = messageOf(error)));
  const picker = h('input', { type: 'file', hidden: true });
  picker.addEventListener('change', async () => {
    if (picker.files?.[0]) await attempt((file = picker.files[0]));
    picker.value = '';
  });
  openDialog(
    'Open a game or position',
    h('label', { class: 'field' }, 'FEN or PGN', field),
    variantSelect(
      'Game, if it names none',
      variant,
      (id) => (reading = { variant: id, house, exact: true }),
    ),
    problem,
    h(
      'div',
      { class: 'choices' },
      h('button', { onclick: () => picker.click() }, 'Choose a file'),
      h('button', { class: 'primary', onclick: () => attempt() }, 'Open'),
    ),
    picker,
  );
}

/** @param {ImportedGame} game @param {number} index */
function describeGame(game, index) {
  if (game.type === 'refused') return { title: '', detail: describeRefusal(game) };
  const moves = Math.ceil(game.plies / rulesOf(game.variant).players.length);
  const facts = [
    VARIANTS[game.variant].name,
    describeHouse(game),
    occasion(game),
    count(moves, 'move'),
  ];
  return { title: pairing(game), detail: facts.filter(Boolean).join(' · '), index };
}

/** @param {Transport} transport */
export function chooseGame(transport) {
  if (!lastFile) return;
  document.querySelector('dialog')?.close();
  let file = lastFile;
  let entries = file.games.map(describeGame);
  const list = h('ul', { class: 'game-choice' });
  const search = h('input', { type: 'search', placeholder: 'Name, event or date' });
  const problem = h('p', { class: 'problem', role: 'alert' });
  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ title, detail }) =>
      words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)),
    );
    const items = found.slice(0, MOST_LISTED).map(({ title, detail, index }) => {
      if (index === undefined) return h('li', { class: 'problem small' }, detail);
      const label = [h('bdi', {}, title), h('small', { class: 'muted' }, detail)];
      return h('li', {}, h('button', { onclick: () => show(file, index) }, label));
    });
    const rest = found.length - items.length;
    const note = rest > 0 ? `${rest} more; search to find them.` : 'No game matches.';
    fill(list, items, (rest > 0 || found.length === 0) && h('li', { class: 'muted small' }, note));
  }
  /** @param {VariantId} variant */
  async function reread(variant) {
    try {
      file = await readAs(transport, file, variant);
      [entries, problem.textContent] = [file.games.map(describeGame), ''];
      filter();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }
  const assumed = file.games.find((game) => game.assumed_variant)?.assumed_variant;
  search.addEventListener('input', filter);
  filter();
  openDialog(
    `Choose from ${entries.length} games`,
    h('label', { class: 'field' }, 'Search', search),
    assumed && variantSelect('Read those that name no game as', assumed, reread),
    problem,
    list,
  );
}
