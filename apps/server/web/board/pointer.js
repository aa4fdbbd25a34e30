// Clicking and dragging, the same for mouse, pen and finger.
import { isField } from '../shortcuts.js';

/** @import { Board } from './board.js' */
/**
 * What the pointer and the keyboard act on.
 * @typedef {object} Hand
 * @property {string | undefined} selected
 * @property {() => string[]} targets where the selected man can be sent
 * @property {() => string[]} movable the spaces whose men can be picked up
 * @property {(space: string | undefined) => void} touch select, or send the selected man there
 * @property {(space: string | undefined) => void} drop end a drag
 * @property {(space: string | undefined) => void} aim
 * @property {() => void} cancel
 * @property {(space: string) => boolean} [lift] picks a man up for a drag alone, if it wants to: a press that ends there is then a touch
 * @property {boolean} [landsAnywhere] a drag may end on any space, so it is never drawn to another
 */

/** How far, in pixels, a press may miss the middle of a small space and still mean it. */
const SNAP = { touch: 24, other: 14 };
const DRAG_THRESHOLD = 6;

/** @param {Board} board @param {Hand} hand */
export function followPointer(board, hand) {
  const { element } = board;
  /**
   * @type {{ space: string, start: PointerEvent, wasSelected: boolean, isDragging: boolean } | undefined}
   */
  let grip;

  /** @param {PointerEvent} event @param {boolean} mayPick whether another man could be meant */
  function meant(event, mayPick) {
    const point = board.locate(event);
    const exact = board.spaceAt(point);
    const [targets, movable] = [hand.targets(), mayPick ? hand.movable() : []];
    if (exact && (exact === hand.selected || targets.includes(exact) || movable.includes(exact)))
      return exact;
    if (exact && !mayPick && hand.landsAnywhere) return exact;
    // Touching an enemy asks where it can go, and must never slip into a move.
    if (mayPick && exact && board.isOccupied(exact)) return exact;
    const candidates = targets.length > 0 ? targets : movable;
    return (
      board.nearest(point, candidates, event.pointerType === 'touch' ? SNAP.touch : SNAP.other) ??
      exact
    );
  }

  function letGo() {
    grip = undefined;
    element.classList.remove('dragging');
    board.men.release();
  }

  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement && isField(document.activeElement))
      document.activeElement.blur();
    const space = meant(event, true);
    const canCarry =
      space !== undefined && hand.movable().includes(space) && !hand.targets().includes(space);
    const wasSelected = (canCarry && hand.lift?.(space)) || space === hand.selected;
    if (!wasSelected || !canCarry) hand.touch(space);
    if (!canCarry) return;
    grip = { space, start: event, wasSelected, isDragging: false };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener('pointermove', (event) => {
    if (!event.isPrimary) return;
    if (grip && grip.space !== hand.selected) letGo();
    if (grip) {
      grip.isDragging ||=
        Math.hypot(event.clientX - grip.start.clientX, event.clientY - grip.start.clientY) >
        DRAG_THRESHOLD;
      element.classList.toggle('dragging', grip.isDragging);
      // A finger would hide a piece of the usual size.
      if (grip.isDragging)
        board.men.hold(grip.space, board.locate(event), event.pointerType === 'touch' ? 2 : 1.15);
    }
    const space = meant(event, !grip);
    element.classList.toggle(
      'inviting',
      [...hand.movable(), ...hand.targets()].includes(space ?? ''),
    );
    hand.aim(space);
  });

  element.addEventListener('pointerup', (event) => {
    if (!event.isPrimary) return;
    if (grip?.isDragging) hand.drop(meant(event, false));
    else if (grip?.wasSelected) hand.touch(grip.space);
    letGo();
  });

  element.addEventListener('pointercancel', letGo);
  element.addEventListener('pointerleave', () => hand.aim(undefined));
  element.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    // A long press is the start of a slow drag, not a right click.
    if (grip?.start.pointerType === 'touch') return;
    letGo();
    hand.cancel();
  });
  // Clicking must not focus the board, or the arrow keys would stop stepping through the moves.
  element.addEventListener('mousedown', (event) => event.preventDefault());
}
