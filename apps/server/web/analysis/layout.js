// The parts of the analysis screen, put together and kept in step with the desk.
import { Board } from '../board/board.js';
import { reversed, waysOf } from '../board/route.js';
import { turnBoard } from '../board/viewpoint.js';
import { announce, capitalise, fill, h, messageOf, set } from '../dom.js';
import { iconButton } from '../icons.js';
import { Coach } from '../play/coach.js';
import { moveEntry } from '../play/entry.js';
import { Mover } from '../play/mover.js';
import { sound, soundOf } from '../play/sounds.js';
import { describePly } from '../play/words.js';
import { houseBanner } from '../rulebook/in-force.js';
import { bindKeys } from '../shortcuts.js';
import { openComment } from './comment.js';
import { acrossFork, endOfLine } from './desk.js';
import { Explorer } from './explorer.js';
import { Graph } from './graph.js';
import { assumption } from './import.js';
import { Lines } from './lines.js';
import { Review } from './review.js';
import { boardTools, moveTools } from './tools.js';
import { Tree } from './tree.js';
import { glyphOf } from './words.js';

/** @import { Arrow } from '../board/board.js' */
/** @import { AnalysisView, Color } from '../protocol.js' */
/** @import { Walk } from './desk.js' */

/** @type {[import('../icons.js').IconName, label: string, key: string, Walk][]} */
const STEPS = [
  ['first', 'First position', 'Home', () => 0],
  ['back', 'Previous move', 'ArrowLeft', (node, nodes) => nodes[node].parent],
  ['forward', 'Next move', 'ArrowRight', (node, nodes) => nodes[node].children[0]],
  ['last', 'End of the line', 'End', endOfLine],
];

export class Layout {
  coach = new Coach();
  #desk;
  #viewpoint;
  #board;
  #mover;
  #tree;
  #graph;
  #lines;
  #explorer;
  #moveTools;
  #steps;

  /**
   * @param {import('../router.js').Stage} stage
   * @param {import('../transport/types.js').Transport} transport
   * @param {import('./desk.js').Desk} desk
   * @param {import('../board/art.js').Geometry} geometry
   * @param {Color} viewpoint
   */
  constructor({ root, signal }, transport, desk, geometry, viewpoint) {
    const goTo = (/** @type {number} */ node) => desk.go((at, nodes) => (nodes[node] ? node : at));
    this.#desk = desk;
    this.#viewpoint = viewpoint;
    this.#board = new Board(geometry);
    this.#board.sketch.keep = (change) => void desk.draw(change);
    this.#mover = new Mover(desk, this.#board, this.coach);
    this.#tree = new Tree(goTo);
    this.#graph = new Graph(goTo);
    this.#lines = new Lines(transport, desk, () => this.#drawArrows());
    this.#explorer = new Explorer(transport, desk);
    this.review = new Review(transport, desk, (is) => signal.aborted || this.#lines.pause(is));
    // A review that went on would at once put back what has been undone.
    const undo = () => {
      this.review.stop();
      void desk.undo();
    };
    this.#moveTools = moveTools(desk, undo);
    this.#steps = STEPS.map(([name, label, , walk]) =>
      iconButton(name, label, () => desk.go(walk)),
    );
    const entry = moveEntry(async (text) => (await desk.read(text)) && entry.clear());
    bindKeys(signal, {
      ...Object.fromEntries(STEPS.map(([, , key, walk]) => [key, () => desk.go(walk)])),
      ArrowUp: () => desk.go(acrossFork(-1)),
      ArrowDown: () => desk.go(acrossFork(1)),
      Escape: () => this.#mover.cancel(),
      b: () => this.#playBest(),
      c: () => openComment(desk),
      e: () => this.#lines.toggle(),
      f: () => this.#turnBoard(),
      o: () => this.#explorer.toggle(),
      r: () => desk.redo(),
      u: undo,
      '/': entry.focus,
    });
    signal.addEventListener('abort', () => {
      this.review.stop();
      this.#lines.stop();
    });

    const turn = iconButton('turn', 'Turn the board', () => this.#turnBoard());
    root.className = 'game analysis';
    fill(
      root,
      h('div', { class: 'stage' }, this.#board.element),
      h(
        'div',
        { class: 'panel' },
        houseBanner(desk.view),
        assumption(transport, desk.view.pgn),
        this.#lines.bar,
        this.#lines.element,
        this.#explorer.element,
        this.review.verdict,
        this.coach.element,
        h('div', { class: 'record' }, this.#tree.element, this.#moveTools.element),
        this.review.action,
        this.#graph.element,
        h(
          'div',
          { class: 'steps' },
          turn,
          this.#board.sketch.pen,
          this.#explorer.button,
          this.#steps,
        ),
      ),
      h(
        'aside',
        { class: 'about', 'aria-label': 'This analysis' },
        boardTools(transport, desk, () => this.#viewpoint),
        this.review.summary,
        entry.element,
      ),
    );
  }

  /** @param {AnalysisView} before */
  show(before) {
    const { view, board } = this.#desk;
    const node = view.nodes[view.node];
    const vortex = board.vortex.find((each) => each.color === board.turn);
    this.#board.show(board, this.#waysFrom(before), vortex);
    this.#board.sketch.show(board === view.board ? this.#desk.shapes : []);
    this.#board.badge(board === view.board ? board.last_move?.to : undefined, glyphOf(node));
    if (view.board.fen !== before.board.fen) {
      this.#mover.cancel();
      const ply = { ...node, move: node.san.includes(':') ? null : board.last_move };
      announce(`${node.san ? describePly(ply) : 'The first position.'} ${node.comment}`);
    } else this.#mover.draw();
    const headline = view.outcome_text ?? `${capitalise(board.turn)} to move`;
    this.coach.show({ headline }, board, vortex);
    this.#graph.show(view);
    this.#lines.show();
    void this.#explorer.show();
    this.review.show();
    // Last, since the others decide how much room it has to show the cursor in.
    this.#tree.show(view);
    this.#moveTools.show();
    this.#steps.forEach((button, index) => {
      const isAtEnd = index < 2 ? node.parent === null : node.children.length === 0;
      set(button, { 'aria-disabled': String(isAtEnd) });
    });
  }

  /** @param {AnalysisView} before */
  #waysFrom(before) {
    const { view, board } = this.#desk;
    const isNew = view.board.fen !== before.board.fen;
    if (isNew && before.nodes[before.node].parent === view.node && before.board.last_move)
      return waysOf(before.board.last_move).map(reversed);
    const isForward = isNew && view.nodes[view.node].parent === before.node;
    if (!board.last_move || !(isForward || board !== view.board)) return [];
    if (isForward) sound(soundOf(board.last_move));
    return waysOf(board.last_move);
  }

  /** The engine's first moves, and after a slip the move that should have been played. */
  #drawArrows() {
    const { view, board } = this.#desk;
    /** @type {Arrow[]} */
    const arrows = this.#lines.goodLines.flatMap((line, index) => {
      const way = board.moves.find((move) => move.long === line.moves[0].long);
      return way ? [{ way, kind: index === 0 ? 'best' : 'other' }] : [];
    });
    const isSlip = glyphOf(view.nodes[view.node])?.plural && board === view.board;
    if (isSlip && view.alternative) arrows.push({ way: view.alternative, kind: 'better' });
    this.#board.showArrows(arrows.reverse());
  }

  #playBest() {
    const best = this.#lines.found?.lines[0]?.moves[0];
    if (best) void this.#desk.read(best.long);
  }

  async #turnBoard() {
    try {
      this.#viewpoint = await turnBoard(this.#board, this.#desk.view.variant, this.#viewpoint);
      this.show(this.#desk.view);
    } catch (error) {
      this.coach.warn(messageOf(error));
    }
  }
}
