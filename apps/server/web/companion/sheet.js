// The score sheet: moves are entered on a board as they are made on the real one.
import { refereeRoute } from '../board-links.js';
import { loadGeometry } from '../board/art.js';
import { Board } from '../board/board.js';
import { waysOf } from '../board/route.js';
import { turnBoard } from '../board/viewpoint.js';
import { confirm } from '../dialog.js';
import { announce, capitalise, fill, h, messageOf, onSingleClick, set } from '../dom.js';
import { toolButton } from '../icons.js';
import { Coach } from '../play/coach.js';
import { moveEntry } from '../play/entry.js';
import { Mover } from '../play/mover.js';
import { describePly } from '../play/words.js';
import { houseBanner } from '../rulebook/in-force.js';
import { usualRules } from '../rulebook/switches.js';
import { bindKeys } from '../shortcuts.js';
import { readClock } from './clock.js';
import { TABLE_ROUTE, changeEvening, followOtherTabs, readEvening } from './evening.js';
import { Faces, pressClock, putOut, runClock, undoClock } from './faces.js';
import { askResult } from './result.js';

/** @import { AnalysisCommand, AnalysisView, Color, MoveView } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */
/** @import { TableGame } from './evening.js' */

/** The PGN of a game with no moves yet. @param {Transport} transport @param {TableGame} game */
export async function blankSheet(transport, { variant, seats }) {
  const ruleset = usualRules(variant);
  const tags = seats.map(({ color, name }) => [capitalise(color), name]);
  tags.push(['Date', new Date().toLocaleDateString('sv').replaceAll('-', '.')]);
  if (seats.length > 2) tags.push(['Order', seats.map(({ color }) => capitalise(color)).join(' ')]);
  const header = tags.map(([tag, text]) => `[${tag} "${text.replace(/["\\]/g, '\\$&')}"]\n`);
  const state = { ...ruleset, pgn: `${header.join('')}\n*` };
  return (await transport.ask('analysis', { state })).pgn;
}

function clockNow() {
  const clock = readEvening().game?.clock;
  return clock && readClock(clock, Date.now());
}

/** Taps the clock, or undoes taps, until it agrees with the moves. @param {AnalysisView} view */
function followMoves({ nodes, players, board, outcome_text: outcome }) {
  const moves = nodes.slice(1).filter(({ san }) => !san.includes(':')).length;
  const isIn = (/** @type {number} */ seat) => board.players.includes(players[seat]);
  const tapped = () => clockNow()?.seats.reduce((sum, seat) => sum + seat.moves, 0) ?? moves;
  while (tapped() > moves || clockNow()?.seats.some(({ isOut }, seat) => isOut && isIn(seat)))
    undoClock();
  if (tapped() < moves) {
    runClock(true);
    pressClock(clockNow()?.turn ?? 0);
  }
  players.forEach((_, seat) => isIn(seat) || putOut(seat));
  if (outcome) runClock(false);
}

/** @param {import('../router.js').Stage} stage @param {Transport} transport @param {TableGame} game */
export async function showSheet({ root, signal }, transport, game) {
  async function load() {
    const { pgn } = readEvening().game ?? game;
    const { nodes } = await transport.ask('analysis', { state: { pgn } });
    return transport.ask('analysis', { state: { pgn, node: nodes.length - 1 } });
  }
  let view = await load();
  /** @type {Color} */
  let viewpoint = 'white';
  const board = new Board(await loadGeometry(game.variant, viewpoint));
  if (signal.aborted) return;

  let isBusy = false;
  const coach = new Coach();
  const faces = game.clock && new Faces(game.seats, signal, { isBesideBoard: true });
  const session = {
    isForgiving: true,
    get board() {
      return view.board;
    },
    get canMove() {
      return !isBusy && !view.outcome_text;
    },
    get color() {
      return this.canMove ? view.board.turn : undefined;
    },
    play: (/** @type {MoveView} */ move) => session.read(move.long),
    read: (/** @type {string} */ text) => change({ type: 'play', moves: [text] }),
  };
  const mover = new Mover(session, board, coach);
  const entry = moveEntry(session.read);
  const undo = toolButton(
    'takeback',
    'Take back',
    onSingleClick(() => view.node > 0 && change({ type: 'remove' })),
  );
  const leave = toolButton('close', 'Out', putMoverOut);
  const moves = h('p', { class: 'last-moves' });

  /** @param {AnalysisCommand} command */
  async function change(command) {
    if (isBusy) return;
    isBusy = true;
    try {
      view = await transport.ask('analysis', {
        state: { pgn: view.pgn, node: view.node },
        command,
      });
      changeEvening((evening) => evening.game && (evening.game.pgn = view.pgn));
      followMoves(view);
      isBusy = false;
      if (signal.aborted) return;
      entry.clear();
      const move =
        command.type === 'play' && !command.moves[0].includes(':') && view.board.last_move;
      show(move ? waysOf(move) : []);
      if (move) announce(describePly({ ...view.nodes[view.node], move }));
      if (view.outcome) askResult(view.outcome);
    } catch (error) {
      isBusy = false;
      coach.warn(messageOf(error));
    }
  }

  /** T6: a player leaves in place of a move. */
  async function putMoverOut() {
    const who = capitalise(view.board.turn);
    const how = clockNow()?.hasFallen ? 'time' : 'resigns';
    const title = how === 'time' ? `Is ${who} out on time?` : `Does ${who} resign?`;
    if (await confirm({ title, signal }, `${who} is out`)) void session.read(`${who}:${how}`);
  }

  async function turn() {
    viewpoint = await turnBoard(board, game.variant, viewpoint).catch(() => viewpoint);
    show();
  }

  /** @param {import('../board/route.js').Way[]} ways */
  function show(ways = []) {
    const { turn: color, vortex: states, players } = view.board;
    const vortex = states.find((each) => each.color === color);
    const name = game.seats.find((seat) => seat.color === color)?.name;
    board.show(view.board, ways, vortex);
    mover.cancel();
    const headline = view.outcome_text ?? `${name} (${capitalise(color)}) to move`;
    const idle = 'Enter each move here. If one is against the rules, you are told why.';
    coach.show({ headline, idle }, view.board, vortex);
    moves.textContent = view.nodes
      .slice(1)
      .map(({ number, san }, ply) =>
        ply > 0 && view.nodes[ply].number === number ? san : `${number}.${san}`,
      )
      .join(' ');
    set(undo, { 'aria-disabled': String(view.node === 0) });
    leave.hidden = players.length < 3 || !session.canMove;
    faces?.show();
  }

  followOtherTabs(async () => {
    view = await load().catch(() => view);
    show();
  }, signal);
  bindKeys(signal, { Escape: () => mover.cancel(), f: turn, '/': entry.focus });
  const end = toolButton('flag', 'End', () => {
    runClock(false);
    faces?.show();
    askResult(view.outcome ?? undefined);
  });
  document.title = 'Score sheet · vorchess';
  root.className = 'game score-sheet';
  fill(
    root,
    h('h1', { class: 'unseen' }, 'Score sheet'),
    h('div', { class: 'stage' }, board.element),
    h(
      'div',
      { class: 'panel' },
      houseBanner(view),
      faces?.element,
      h('div', { class: 'controls' }, undo, toolButton('turn', 'Turn', turn), leave, end),
      coach.element,
      moves,
      entry.element,
      h(
        'div',
        { class: 'controls' },
        toolButton(
          'help',
          'Ask the referee',
          () => (location.hash = refereeRoute(view, view.board.fen)),
        ),
        toolButton('clock', 'Table', () => (location.hash = TABLE_ROUTE)),
        board.sketch.pen,
      ),
    ),
  );
  show();
}
