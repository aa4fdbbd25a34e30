// One analysis board as this browser follows it. The host keeps nothing, so requests go one at a
// time, each with the state that the last one gave.
import { messageOf } from '../dom.js';
import { predict } from '../play/predict.js';

/** @import { AnalysisCommand, AnalysisState, AnalysisView, MoveView, NodeView } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */
/** @typedef {(node: number, nodes: NodeView[]) => number | null | undefined} Walk */

export class Desk {
  /** Moves can be undone here, so nothing is asked before them. */
  isForgiving = true;
  /** @type {(before: AnalysisView) => void} */
  onChange = () => {};
  /** @type {(why: string) => void} */
  onRefusal = () => {};
  /**
   * The move shown as made, though no view has confirmed it.
   * @type {MoveView | undefined}
   */
  #pending;
  /** @type {AnalysisState[]} */
  #earlier = [];
  /** @type {AnalysisState[]} */
  #undone = [];
  /** The PGN that the review gave last. All that follows on from it is undone in one step. */
  #reviewed = '';
  /**
   * Steps that wait to be taken together, so that holding a key does not flood the host.
   * @type {Walk[] | undefined}
   */
  #walks;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #transport;

  /** @param {Transport} transport @param {AnalysisView} view */
  constructor(transport, view) {
    this.#transport = transport;
    this.view = view;
  }

  get state() {
    return { pgn: this.view.pgn, node: this.view.node };
  }

  get board() {
    return this.#pending ? predict(this.view.board, this.#pending) : this.view.board;
  }

  get shapes() {
    return this.view.nodes[this.view.node].shapes ?? [];
  }

  get canMove() {
    return !this.#pending;
  }

  get color() {
    return this.canMove ? this.view.board.turn : undefined;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {MoveView} move */
  play(move) {
    this.#pending = move;
    this.onChange(this.view);
    void this.read(move.long);
  }

  /** @param {string} text a move in any notation */
  read(text) {
    return this.change({ type: 'play', moves: [text] });
  }

  /** @param {AnalysisCommand} command @returns whether it was carried out */
  change(command) {
    return this.#edit(() => this.#transport.ask('analysis', { state: this.state, command }));
  }

  /** Changes the shapes at the cursor. @param {import('../board/sketch.js').Change} change */
  draw(change) {
    return this.#edit(() => {
      const shapes = change(this.shapes);
      return this.#transport.ask('analysis', {
        state: this.state,
        command: { type: 'draw', shapes },
      });
    });
  }

  /**
   * Changes the notes of the move that `line` leads to, wherever the cursor has gone meanwhile.
   * @param {string[]} line @param {(node: NodeView) => AnalysisCommand[]} commandsFor
   */
  annotate(line, commandsFor) {
    return this.#edit(async () => {
      let { view } = this;
      const node = nodeAfter(line, view.nodes);
      if (node === undefined) throw new Error('that move is no longer on the board');
      for (const command of commandsFor(view.nodes[node]))
        view = await this.#transport.ask('analysis', { state: { pgn: view.pgn, node }, command });
      return view;
    });
  }

  undo() {
    return this.#restore(this.#earlier, this.#undone);
  }

  redo() {
    return this.#restore(this.#undone, this.#earlier);
  }

  /** @param {Walk} walk gives the node to go to, or nothing to stay */
  go(walk) {
    if (this.#walks) return void this.#walks.push(walk);
    const walks = [walk];
    void this.#inTurn(async () => {
      if (this.#walks === walks) this.#walks = undefined;
      const { pgn, nodes, node: from } = this.view;
      const node = walks.reduce((at, step) => step(at, nodes) ?? at, from);
      return node === from ? this.view : this.#show({ pgn, node });
    });
    this.#walks = walks;
  }

  /**
   * Adopts what the engine has made of the state `asked`, unless that would lose the user's work.
   * @param {{ pgn: string, node: number }} asked
   * @param {{ pgn: string, node: number, plies: number }} reviewed
   */
  async adoptReview(asked, { pgn, node, plies }) {
    const isAdopted = await this.#inTurn(async () => {
      const at = this.view.node;
      // New variations renumber the old ones, but never the main line.
      if (this.view.pgn !== asked.pgn || (at !== asked.node && at > plies)) return this.view;
      const view = await this.#show({ pgn, node: at === asked.node ? node : at });
      if (asked.pgn !== this.#reviewed) this.#noteChange(view);
      this.#reviewed = pgn;
      return view;
    });
    return isAdopted && this.view.pgn === pgn;
  }

  /** @param {() => Promise<AnalysisView>} work */
  #edit(work) {
    return this.#inTurn(async () => this.#noteChange(await work()));
  }

  /** @param {AnalysisView} next */
  #noteChange(next) {
    if (next.pgn !== this.view.pgn) {
      this.#earlier.push(this.state);
      this.#undone.length = 0;
    }
    return next;
  }

  /** @param {AnalysisState[]} from @param {AnalysisState[]} to */
  #restore(from, to) {
    return this.#inTurn(async () => {
      const state = from.at(-1);
      if (!state) return this.view;
      const view = await this.#show(state);
      from.pop();
      to.push(this.state);
      return view;
    });
  }

  /** @param {AnalysisState} state */
  #show(state) {
    return this.#transport.ask('analysis', { state });
  }

  /** @param {() => Promise<AnalysisView>} work */
  #inTurn(work) {
    this.#walks = undefined;
    const turn = this.#queue.then(async () => {
      const before = this.view;
      const [outcome] = await Promise.allSettled([work()]);
      this.#pending = undefined;
      if (outcome.status === 'fulfilled') this.view = outcome.value;
      this.onChange(before);
      if (outcome.status === 'rejected') this.onRefusal(messageOf(outcome.reason));
      return outcome.status === 'fulfilled';
    });
    this.#queue = turn.catch(reportError);
    return turn;
  }
}

/**
 * The moves that lead to a node. Unlike its number, they outlast changes to the tree.
 * @param {number} node @param {NodeView[]} nodes
 */
export function lineTo(node, nodes) {
  const line = [];
  for (let at = nodes[node]; at.parent !== null; at = nodes[at.parent]) line.push(at.san);
  return line.reverse();
}

/** @param {string[]} line @param {NodeView[]} nodes */
const nodeAfter = (line, nodes) =>
  line.reduce(
    (at, san) => nodes[at ?? -1]?.children.find((child) => nodes[child].san === san),
    /** @type {number | undefined} */ (0),
  );

/**
 * The last node of the line that goes on from `node`.
 * @param {number} node @param {NodeView[]} nodes
 */
export function endOfLine(node, nodes) {
  while (nodes[node].children.length > 0) [node] = nodes[node].children;
  return node;
}

/**
 * Goes to another branch of the nearest fork behind the cursor.
 * @param {number} step @returns {Walk}
 */
export const acrossFork = (step) => (node, nodes) => {
  for (let parent = nodes[node].parent; parent !== null; parent = nodes[node].parent) {
    const { children } = nodes[parent];
    if (children.length > 1) return children.at((children.indexOf(node) + step) % children.length);
    node = parent;
  }
  return undefined;
};
