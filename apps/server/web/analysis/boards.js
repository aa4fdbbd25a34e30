// The boards that have been worked on, kept in this browser so that opening another loses none.
import { recordRoute } from '../board-links.js';
import { confirm, openDialog } from '../dialog.js';
import { fill, h } from '../dom.js';
import { iconButton } from '../icons.js';
import { describeHouse } from '../rulebook/book.js';
import { houseStorage, randomText, standardStorage } from '../storage.js';
import { VARIANTS } from '../variants.js';
import { count } from '../words.js';
import { endOfLine } from './desk.js';
import { isNamed, numberOf, pairing } from './words.js';

/** @import { AnalysisState, AnalysisView, HouseRuleId } from '../protocol.js' */
/**
 * @typedef {object} KeptBoard
 * @property {string} id
 * @property {string} pgn
 * @property {number} node
 * @property {HouseRuleId[]} [house] left out if there is none
 * @property {string} title
 * @property {string} detail
 * @property {boolean} hasNotes it has comments, drawings, variations or a review, and not just moves
 * @property {number} changed
 */

/** A browser stores about five million characters, and seats and games must find room too. */
const MOST_CHARACTERS = 1_500_000;
const MOST_KEPT = 100;
const OPENING_PLIES = 6;

const STORAGES = [standardStorage, houseStorage];
const BLANK = { pgn: '', node: 0, title: '', detail: '', hasNotes: true, changed: 0 };

/** @param {{ house?: HouseRuleId[] }} board */
const storageFor = ({ house }) => (house?.length ? houseStorage : standardStorage);

/** @param {typeof standardStorage} storage @param {string} id @returns {KeptBoard} */
const read = (storage, id) => storage.recall(`board.${id}`, { id, ...BLANK });

/** @param {Pick<KeptBoard, 'id' | 'house'>} board */
const discard = (board) => storageFor(board).forget(`board.${board.id}`);

/** The last changed first. */
export const keptBoards = () =>
  STORAGES.flatMap((storage) => storage.idsOf('board').map((id) => read(storage, id))).sort(
    (a, b) => b.changed - a.changed,
  );

/** The board last worked on. @param {AnalysisState} fallback */
export const lastBoard = (fallback) =>
  houseStorage.recall('analysis', standardStorage.recall('analysis', fallback));

/** @param {AnalysisView} view */
export function noteLastBoard({ pgn, node, house }) {
  houseStorage.forget('analysis');
  storageFor({ house }).remember('analysis', { pgn, node });
}

/** @param {AnalysisView} view */
function describe(view) {
  const { nodes, players } = view;
  const plies = endOfLine(0, nodes);
  const opening = nodes.slice(1, 1 + Math.min(plies, OPENING_PLIES));
  const moves = opening.map((it, ply) => numberOf(it, opening[ply - 1], players[0]) + it.san);
  const comments = nodes.filter((node) => node.comment).length;
  const drawn = nodes.filter((node) => node.shapes).length;
  const variations = nodes.filter((node) => node.children.length === 0).length - 1;
  const notes = [
    comments > 0 && count(comments, 'comment'),
    drawn > 0 && count(drawn, 'drawing'),
    variations > 0 && count(variations, 'variation'),
    nodes.slice(0, plies).some((node) => node.shares) && 'reviewed',
  ].filter(Boolean);
  return {
    title: isNamed(view) ? pairing(view) : moves.join(' ') || 'A position',
    detail: [
      VARIANTS[view.variant].name,
      count(Math.ceil(plies / players.length), 'move'),
      ...notes,
      describeHouse(view),
    ]
      .filter(Boolean)
      .join(' · '),
    hasNotes: notes.length > 0,
  };
}

/** Boards with nothing but moves go first, and then the oldest. @param {string} current */
function makeRoom(current) {
  const others = keptBoards().filter((board) => board.id !== current);
  others.sort((a, b) => Number(b.hasNotes) - Number(a.hasNotes));
  let size = 0;
  others.forEach((board, place) => {
    size += board.pgn.length;
    if (size > MOST_CHARACTERS || place + 1 >= MOST_KEPT) discard(board);
  });
}

/** A browser may know a last board from before there was a list. */
export function listLastBoard() {
  const { recall, remember } = standardStorage;
  if (recall('has-boards', false)) return;
  const { pgn, node } = recall('analysis', { pgn: '', node: 0 });
  if (pgn) remember('board.last', { ...BLANK, id: 'last', pgn, node, title: 'An earlier board' });
  remember('has-boards', true);
}

/**
 * Gives a function that stores each new state of a board in the place of the one before, and says
 * whether the browser took it.
 * @param {AnalysisView} opened
 */
export function boardKeeper(opened) {
  const [storage, house] = [storageFor(opened), opened.house.length > 0 ? opened.house : undefined];
  let { pgn } = opened;
  let id = keptBoards().find((board) => board.pgn === pgn)?.id ?? '';
  return (/** @type {AnalysisView} */ view) => {
    // If another tab has changed the same board, both versions are kept.
    if (read(storage, id).pgn !== pgn) makeRoom((id = randomText()));
    ({ pgn } = view);
    if (view.nodes.length > 1 || view.nodes[0].comment || view.nodes[0].shapes)
      return storage.remember(`board.${id}`, {
        id,
        pgn,
        house,
        node: view.node,
        changed: Date.now(),
        ...describe(view),
      });
    discard({ id, house });
    return true;
  };
}

export function chooseBoard() {
  const list = h('ul', { class: 'game-choice' });
  const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

  /** @param {KeptBoard} board */
  function entry(board) {
    const { title, detail, changed } = board;
    const open = async () => {
      location.hash = await recordRoute(board);
      dialog.close();
    };
    const remove = async () => {
      if (await confirm({ title: 'Delete this board?', text: title }, 'Delete')) discard(board);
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
