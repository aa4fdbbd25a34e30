// What touching the editor's board does, with each tool of the palette.
import { announce } from '../dom.js';
import { describeSpace } from '../play/words.js';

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
  landsAnywhere = true;
  /**
   * The space under the pointer or the keyboard's cursor.
   * @type {string | undefined}
   */
  #aim;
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
    return this.#men().map((man) => man.space);
  }

  targets() {
    if (this.tool === 'move' && !this.selected) return [];
    const taken = this.movable();
    return this.#board.geometry.spaces.map((it) => it.square).filter((it) => !taken.includes(it));
  }

  /** Men can be dragged whichever tool is chosen. @param {string} space */
  lift(space) {
    if (this.tool !== 'move') this.#select(space);
    return this.tool !== 'move';
  }

  /** @param {string | undefined} space */
  touch(space) {
    const { tool, selected } = this;
    const man = this.#men().find((each) => each.space === space);
    if (space && tool === 'move') {
      if (selected && !man) return this.drop(space);
      this.#select(man && space !== selected ? space : undefined);
      if (this.selected) announce(`Picked up: ${describeSpace(this.#view(), space)}.`);
      return;
    }
    this.cancel();
    if (!space || tool === 'move') return;
    // Putting a piece where its like stands takes that off again.
    const role = man && 'role' in man ? man.role : undefined;
    const takes = tool === 'erase' || (man?.color === tool.color && role === tool.role);
    this.#edit(takes ? { type: 'take', space } : { type: 'put', space, ...tool });
  }

  /** A man dragged off the board is removed. @param {string | undefined} to @returns {void} */
  drop(to) {
    const from = this.selected;
    if (!from) return;
    // A finger that slips within a space still means a touch.
    if (to === from) return this.tool === 'move' ? undefined : this.touch(to);
    this.cancel();
    this.#edit(to ? { type: 'shift', from, to } : { type: 'take', space: from });
  }

  /** Removes the man that is picked up, or else the one that is pointed at. */
  erase() {
    const space = this.selected ?? this.#aim;
    this.cancel();
    if (space) this.#edit({ type: 'take', space });
  }

  /** @param {string | undefined} space */
  aim(space) {
    this.#aim = space;
    this.#draw(this.tool !== 'move' || this.selected ? space : undefined);
  }

  cancel() {
    this.#select(undefined);
  }

  /** @param {string | undefined} space */
  #select(space) {
    this.selected = space;
    this.#draw(undefined);
  }

  /** @param {string | undefined} aim */
  #draw(aim) {
    this.#board.mark({ mode: 'move', selected: this.selected, targets: [], aim, premove: [] });
  }

  #men() {
    return [...this.#view().pieces, ...this.#view().portals];
  }
}
