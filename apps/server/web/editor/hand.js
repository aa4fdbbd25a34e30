// What touching the editor's board does, with each tool of the palette.

/** @import { Board } from '../board/board.js' */
/** @import { Hand } from '../board/pointer.js' */
/** @import { Color, Edit, EditorView, RoleId } from '../protocol.js' */
/** @typedef {'move' | 'erase' | { color: Color, role?: RoleId }} Tool */

/** @implements {Hand} */
export class EditorHand {
  /** @type {string | undefined} */
  selected;
  /** @type {Tool} */
  tool = 'move';
  #board;
  #view;
  #edit;

  /** @param {Board} board @param {() => EditorView} view @param {(edit: Edit) => void} edit */
  constructor(board, view, edit) {
    this.#board = board;
    this.#view = view;
    this.#edit = edit;
  }

  movable() {
    return this.tool === 'move' ? this.#men().map((man) => man.space) : [];
  }

  targets() {
    if (this.tool === 'move' && !this.selected) return [];
    const taken = this.movable();
    return this.#board.geometry.spaces.map((it) => it.square).filter((it) => !taken.includes(it));
  }

  /** @param {string | undefined} space */
  touch(space) {
    const { tool, selected } = this;
    const man = this.#men().find((each) => each.space === space);
    if (!space) return this.cancel();
    if (tool === 'move') {
      if (selected && !man) return this.drop(space);
      return this.#select(man && space !== selected ? space : undefined);
    }
    // Putting a piece where its like stands takes that off again.
    const role = man && 'role' in man ? man.role : undefined;
    const takes = tool === 'erase' || (man?.color === tool.color && role === tool.role);
    this.#edit(takes ? { type: 'take', space } : { type: 'put', space, ...tool });
  }

  /** A man dragged off the board is removed. @param {string | undefined} to */
  drop(to) {
    const from = this.selected;
    if (!from || to === from) return;
    this.cancel();
    this.#edit(to ? { type: 'shift', from, to } : { type: 'take', space: from });
  }

  /** @param {string | undefined} space */
  aim(space) {
    const aim = space && this.targets().includes(space) ? space : undefined;
    this.#board.mark({ mode: 'move', selected: this.selected, targets: [], aim, premove: [] });
  }

  cancel() {
    this.#select(undefined);
  }

  /** @param {string | undefined} space */
  #select(space) {
    this.selected = space;
    this.aim(undefined);
  }

  #men() {
    return [...this.#view().pieces, ...this.#view().portals];
  }
}
