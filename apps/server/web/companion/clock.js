// A chess clock for any number of players. It is a list of taps with their times of day, so it
// needs no running page: a reload or a locked screen changes nothing.

/**
 * @typedef {{ type: 'run' | 'pause' | 'move', at: number } | { type: 'out', at: number, seat: number }} Tap
 * @typedef {object} Clock
 * @property {number[]} initial each seat's milliseconds, in the order of play
 * @property {number} increment added after each move
 * @property {number} delay passes at the start of each turn before the clock counts
 * @property {Tap[]} taps
 */

/** How a clock stands. @param {Clock} clock @param {number} now */
export function readClock({ initial, increment, delay, taps }, now) {
  const seats = initial.map((left) => ({ left, moves: 0, isOut: false }));
  let [turn, isRunning, since, used] = [0, false, 0, 0];

  /** @param {number} at */
  function advance(at) {
    // The device's time of day may have been set back.
    const passed = isRunning ? Math.max(0, at - since) : 0;
    const charged = Math.max(0, used + passed - delay) - Math.max(0, used - delay);
    seats[turn].left = Math.max(0, seats[turn].left - charged);
    [used, since] = [used + passed, at];
  }

  function passTurn() {
    const later = seats.findIndex((seat, index) => index > turn && !seat.isOut);
    turn = later >= 0 ? later : seats.findIndex((seat) => !seat.isOut);
    used = 0;
  }

  for (const tap of taps) {
    advance(tap.at);
    if (tap.type === 'out') {
      seats[tap.seat].isOut = true;
      if (tap.seat === turn) passTurn();
    } else if (tap.type === 'move') {
      seats[turn].left += increment;
      seats[turn].moves += 1;
      passTurn();
    } else isRunning = tap.type === 'run';
  }
  advance(now);
  const hasFallen = seats[turn].left === 0;
  const delayLeft = Math.max(0, delay - used);
  return { seats, turn, hasFallen, delayLeft, isRunning: isRunning && !hasFallen };
}

/** @param {Tap} tap */
export const canBeUndone = ({ type }) => type === 'move' || type === 'out';

/**
 * The taps without the last move or exit. Every clock goes back to what it showed just before.
 * @param {Clock} clock @param {number} now @returns {Tap[]}
 */
export function undoTap(clock, now) {
  const last = clock.taps.findLastIndex(canBeUndone);
  if (last < 0) return clock.taps;
  /** @type {Tap[]} */
  const taps = [...clock.taps.slice(0, last), { type: 'pause', at: clock.taps[last].at }];
  return readClock(clock, now).isRunning ? [...taps, { type: 'run', at: now }] : taps;
}
