// A cursor that walks the board, for playing by keyboard and with a screen reader.
import { announce, set } from '../dom.js';

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {import('./board.js').Board} board
 * @param {import('./pointer.js').Hand} hand
 * @param {(space: string) => string} describe
 */
export function followKeyboard(board, hand, describe) {
  let [file, rank] = [-1, -1];
  // The Vortex is last among the spaces, and counts as one more ring of every file.
  const current = () => {
    const { spaces, files } = board.geometry;
    return spaces[Math.min(rank * files + file, spaces.length - 1)].square;
  };
  const show = () => {
    board.point(current());
    hand.aim(current());
    announce(describe(current()));
  };

  /** @param {number} right @param {number} up */
  function step(right, up) {
    const { files, ranks, round, at } = board.geometry;
    const facing = round || at('a1').center.y > 0 ? 1 : -1;
    const clamp = (/** @type {number} */ value, /** @type {number} */ most) =>
      Math.max(0, Math.min(most, value));
    file = round ? (file + right + files) % files : clamp(file + right * facing, files - 1);
    rank = clamp(rank + up * facing, round ? ranks : ranks - 1);
    show();
  }

  set(board.element, {
    tabindex: 0,
    role: 'application',
    'aria-roledescription': 'board',
    'aria-label':
      'Board. Arrow keys go from space to space, Enter picks up and puts down, Escape cancels.',
  });
  board.element.addEventListener('focus', () => {
    if (file < 0) {
      const { spaces, files } = board.geometry;
      const start = board.nearest(
        { x: 60, y: 320 },
        spaces.map((place) => place.square),
        Infinity,
      );
      const index = spaces.findIndex((place) => place.square === start);
      [file, rank] = [index % files, Math.floor(index / files)];
    }
    show();
  });
  board.element.addEventListener('keydown', (event) => {
    const direction = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) step(...direction);
    else if (event.key === 'Enter' || event.key === ' ')
      (board.sketch.hasPen ? board.sketch : hand).touch(current());
    else return;
    event.preventDefault();
  });
}
