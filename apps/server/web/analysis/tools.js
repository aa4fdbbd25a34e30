// What can be done with the board as a whole, and with the move at the cursor.
import { editorRoute, positionRoute, recordRoute } from '../board-links.js';
import { pictureSavers } from '../board/saving.js';
import { openDialog } from '../dialog.js';
import { download, h } from '../dom.js';
import { iconButton, toolButton } from '../icons.js';
import { copyField, linkBox } from '../link-box.js';
import { rulesOf, rulesetOf } from '../rulebook/book.js';
import { HouseSwitches } from '../rulebook/switches.js';
import { openSetup } from '../setup.js';
import { variantSelect } from '../variants.js';
import { chooseBoard } from './boards.js';
import { openComment } from './comment.js';
import { endOfLine } from './desk.js';
import { chooseGame, lastFile, openImport } from './import.js';
import { isNamed, occasion, pairing } from './words.js';

/** @import { AnalysisView, Color } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */
/** @import { Desk } from './desk.js' */

/** @param {Transport} transport @param {Desk} desk @param {() => Color} viewpoint */
export function boardTools(transport, desk, viewpoint) {
  const { variant, house, tags } = desk.view;
  return [
    h(
      'div',
      { class: 'title' },
      h('h1', {}, 'Analysis'),
      isNamed(desk.view) && h('p', { class: 'pairing' }, h('bdi', {}, pairing(desk.view))),
      h('p', { class: 'muted small' }, occasion({ variant, tags })),
    ),
    variantSelect(
      'New board',
      variant,
      (id) => (location.hash = positionRoute(rulesetOf(id, house))),
    ),
    h(
      'div',
      { class: 'tools stacked' },
      toolButton('upload', 'Open FEN or PGN', () => openImport(transport, desk.view)),
      lastFile && toolButton('list', 'Other games', () => chooseGame(transport)),
      toolButton('folder', 'My boards', chooseBoard),
      toolButton('link', 'Share and export', () => openExport(transport, desk, viewpoint())),
      toolButton('edit', 'Edit position', () => {
        location.hash = editorRoute(desk.view, desk.view.board.fen, { shapes: desk.shapes });
      }),
      toolButton('computer', 'Play from here', () =>
        openSetup(transport, variant, 'computer', { ...desk.view.board, house }),
      ),
      rulesOf(variant).house.length > 0 &&
        toolButton('house', 'House rules', () => openHouseRules(desk.view)),
      toolButton('close', 'Start afresh', () => (location.hash = positionRoute(desk.view))),
    ),
  ];
}

/** The moves so far may not be legal under other rules, so a new board is opened. @param {AnalysisView} view */
function openHouseRules(view) {
  const switches = new HouseSwitches(view);
  switches.element.open = true;
  const onclick = () => {
    if (`${switches.chosen.house}` !== `${view.house}`)
      location.hash = positionRoute(switches.chosen, view.board.fen);
    dialog.close();
  };
  const dialog = openDialog(
    'Change the house rules',
    switches.element,
    view.nodes.length > 1 &&
      h(
        'p',
        { class: 'muted small' },
        'A new board starts from this position. Back returns to your moves.',
      ),
    h('button', { class: 'primary', onclick }, 'Use these rules'),
  );
}

/** @param {Desk} desk @param {() => unknown} undoLast */
export function moveTools(desk, undoLast) {
  const [comment, promote, remove, undo, redo] = [
    toolButton('comment', 'Comment', () => openComment(desk)),
    toolButton('promote', 'Promote', () => desk.change({ type: 'promote' })),
    toolButton('bin', 'Delete', () => desk.change({ type: 'remove' })),
    iconButton('takeback', 'Undo', undoLast),
    iconButton('redo', 'Redo', () => desk.redo()),
  ];
  promote.title = 'Make this the main line';
  remove.title = 'Delete this move and all after it';
  function show() {
    const { node, nodes } = desk.view;
    promote.disabled = node <= endOfLine(0, nodes);
    remove.disabled = node === 0;
    undo.disabled = !desk.canUndo;
    redo.disabled = !desk.canRedo;
  }
  return { element: h('div', { class: 'controls' }, comment, promote, remove, undo, redo), show };
}

/** @param {Transport} transport @param {Desk} desk @param {Color} viewpoint */
async function openExport(transport, desk, viewpoint) {
  const { variant, pgn, node, board } = desk.view;
  const problem = h('p', { class: 'problem', role: 'alert' });
  const picture = () => transport.ask('analysis/picture', { state: { pgn, node }, viewpoint });
  const savePgn = () =>
    download(`${variant}.pgn`, new Blob([pgn], { type: 'application/x-chess-pgn' }));
  const savers = [
    h('button', { onclick: savePgn }, 'Save PGN'),
    ...pictureSavers(variant, picture, problem),
  ];
  /** @param {string} label @param {Element} content */
  const labelled = (label, content) => h('div', { class: 'field' }, label, content);
  /** @param {string} label @param {string} route */
  const link = (label, route) => labelled(label, linkBox(transport, route, label, { bare: true }));
  openDialog(
    'Share and export',
    link('Link to the game', await recordRoute(desk.view)),
    link('Link to the position', positionRoute(desk.view, board.fen, { shapes: desk.shapes })),
    labelled('FEN', copyField(board.fen, 'FEN')),
    labelled('PGN', copyField(pgn, 'PGN')),
    problem,
    h('div', { class: 'choices' }, savers),
  );
}
