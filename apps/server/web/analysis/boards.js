// The boards that have been worked on, kept in this browser so that opening another loses none.
import { confirm, openDialog } from '../dialog.js';
import { fill, h } from '../dom.js';
import { count } from '../game/words.js';
import { iconButton } from '../icons.js';
import { forget, idsOf, randomText, recall, remember } from '../storage.js';
import { VARIANTS } from '../variants.js';
import { endOfLine } from './desk.js';
import { recordRoute } from './links.js';
import { isNamed, numberOf, pairing } from './words.js';

/** @import { AnalysisView } from '../protocol.js' */
/**
 * @typedef {object} KeptBoard
 * @property {string} id
 * @property {string} pgn
 * @property {number} node
 * @property {string} title
 * @property {string} detail
 * @property {boolean} hasNotes it has comments, variations or a review, and not just moves
 * @property {number} changed
 */

/** A browser stores about five million characters, and seats and games must find room too. */
const MOST_CHARACTERS = 1_500_000;
const MOST_KEPT = 100;
const OPENING_PLIES = 6;

/** @param {string} id @returns {KeptBoard} */
const read = (id) =>
  recall(`board.${id}`, {
    id,
    pgn: '',
    node: 0,
    title: '',
    detail: '',
    hasNotes: true,
    changed: 0,
  });

/** The last changed first. */
export const keptBoards = () =>
  idsOf('board')
    .map(read)
    .sort((a, b) => b.changed - a.changed);

/** @param {AnalysisView} view */
function describe(view) {
  const { nodes, players } = view;
  const plies = endOfLine(0, nodes);
  const opening = nodes.slice(1, 1 + Math.min(plies, OPENING_PLIES));
  const moves = opening.map((it, ply) => numberOf(it, opening[ply - 1], players[0]) + it.san);
  const comments = nodes.filter((node) => node.comment).length;
  const variations = nodes.filter((node) => node.children.length === 0).length - 1;
  const notes = [
    comments > 0 && count(comments, 'comment'),
    variations > 0 && count(variations, 'variation'),
    nodes.slice(0, plies).some((node) => node.shares) && 'reviewed',
  ].filter(Boolean);
  return {
    title: isNamed(view) ? pairing(view) : moves.join(' ') || 'A position',
    detail: [
      VARIANTS[view.variant].name,
      count(Math.ceil(plies / players.length), 'move'),
      ...notes,
    ].join(' · '),
    hasNotes: notes.length > 0,
  };
}

/** Boards with nothing but moves go first, and then the oldest. @param {string} current */
function makeRoom(current) {
  const others = keptBoards().filter((board) => board.id !== current);
  others.sort((a, b) => Number(b.hasNotes) - Number(a.hasNotes));
  let size = 0;
  others.forEach(({ id, pgn }, place) => {
    size += pgn.length;
    if (size > MOST_CHARACTERS || place + 1 >= MOST_KEPT) forget(`board.${id}`);
  });
}

/** A browser may know a last board from before there was a list. */
export function listLastBoard() {
  if (recall('has-boards', false)) return;
  const { pgn, node } = recall('analysis', { pgn: '', node: 0 });
  if (pgn) remember('board.last', { ...read('last'), pgn, node, title: 'An earlier board' });
  remember('has-boards', true);
}

/**
 * Gives a function that stores each new state of a board in the place of the one before, and says
 * whether the browser took it.
 * @param {AnalysisView} opened
 */
export function boardKeeper(opened) {
  let { pgn } = opened;
  let id = keptBoards().find((board) => board.pgn === pgn)?.id ?? '';
  return (/** @type {AnalysisView} */ view) => {
    // If another tab has changed the same board, both versions are kept.
    if (read(id).pgn !== pgn) makeRoom((id = randomText()));
    ({ pgn } = view);
    if (view.nodes.length > 1 || view.nodes[0].comment)
      return remember(`board.${id}`, {
        id,
        pgn,
        node: view.node,
        changed: Date.now(),
        ...describe(view),
      });
    forget(`board.${id}`);
    return true;
  };
}

export function chooseBoard() {
  const list = h('ul', { class: 'game-choice' });
  const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

  /** @param {KeptBoard} board */
  function entry({ id, pgn, node, title, detail, changed }) {
    const open = async () => {
      location.hash = await recordRoute(pgn, node);
      dialog.close();
    };
    const remove = async () => {
      if (await confirm({ title: 'Delete this board?', text: title }, 'Delete'))
        forget(`board.${id}`);
      show();
    };
    const facts = [detail, changed > 0 && dates.format(changed)].filter(Boolean).join(' · ');
    return h(
      'li',
      { class: 'kept' },
      h('button', { onclick: open }, h('bdi', {}, title), h('small', { class: 'muted' }, facts)),
      iconButton('bin', `Delete ${title}`, remove),
    );
  }

  function show() {
    const entries = keptBoards().map(entry);
    fill(list, entries.length > 0 ? entries : h('li', { class: 'muted' }, 'There is none yet.'));
  }

  show();
  const note = `This browser keeps up to ${MOST_KEPT} boards that you have changed. To keep one for good, save its PGN.`;
  const dialog = openDialog('My boards', h('p', { class: 'muted small' }, note), list);
}
