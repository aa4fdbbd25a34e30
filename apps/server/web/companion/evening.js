// An evening at a real board: who plays, the game in hand, and the results so far.
import { shuffled } from '../chance.js';
import { rulesOf } from '../rulebook/book.js';
import { recall, remember } from '../storage.js';
import { chosenVariant } from '../variants.js';

/** @import { Color, ReasonId, VariantId } from '../protocol.js' */
/**
 * @typedef {{ name: string, minutes: number }} Person
 * @typedef {{ name: string, color: Color }} Seat
 * @typedef {object} TableGame
 * @property {VariantId} variant
 * @property {Seat[]} seats in the order of play
 * @property {import('./clock.js').Clock} [clock]
 * @property {string} [pgn] the moves so far, if they are being recorded
 * @typedef {object} Result
 * @property {VariantId} variant
 * @property {(Seat & { points: number })[]} seats
 * @property {Color | null} winner
 * @property {ReasonId} reason
 * @property {string} [pgn]
 * @typedef {object} Evening
 * @property {number} version
 * @property {VariantId} variant
 * @property {Person[]} people who has White, Black and Red
 * @property {Color[]} order of play, with three
 * @property {'increment' | 'delay'} bonus
 * @property {number} seconds of the bonus
 * @property {string} use whether the device is the clock, the score sheet or both
 * @property {TableGame} [game]
 * @property {Result[]} results
 */

const VERSION = 1;

export const TABLE_ROUTE = '#/table';

/** It is read anew for every change, because another tab may have made one. @returns {Evening} */
export function readEvening() {
  /** @type {Evening} */
  const fresh = {
    version: VERSION,
    variant: chosenVariant(),
    people: [1, 2, 3].map(() => ({ name: '', minutes: 10 })),
    order: ['white', 'black', 'red'],
    bonus: 'increment',
    seconds: 5,
    use: 'clock',
    results: [],
  };
  const evening = { ...fresh, ...recall('evening', fresh) };
  if (evening.version > VERSION)
    throw new Error('this evening was saved by a newer version of vorchess');
  return evening;
}

/** @param {(evening: Evening) => unknown} change */
export function changeEvening(change) {
  const evening = readEvening();
  change(evening);
  remember('evening', evening);
}

/** @param {() => unknown} show @param {AbortSignal} signal */
export const followOtherTabs = (show, signal) =>
  addEventListener('storage', ({ key }) => key?.endsWith('.evening') && show(), { signal });

/** Those without a name get one, so that their points follow them to another colour. @param {Evening} evening */
export function nameEveryone({ people, variant }) {
  const seated = people.slice(0, rulesOf(variant).players.length);
  const spare = ['Player 1', 'Player 2', 'Player 3'].filter(
    (name) => !seated.some((person) => person.name === name),
  );
  for (const person of seated) person.name ||= spare.shift() ?? '';
  return seated;
}

/** T2: each draws a king, which gives a colour and, among three, a place. @param {Evening} evening */
export function drawKings(evening) {
  const seated = nameEveryone(evening);
  evening.people.splice(0, seated.length, ...shuffled(seated));
  if (seated.length > 2) evening.order = shuffled(evening.order);
}

/** @param {Evening} evening */
export function orderOfPlay({ variant, order }) {
  const colors = rulesOf(variant).players;
  return colors.length > 2 ? order : colors;
}

/** Ends the game in hand. Two players then change colours. @param {Evening} evening @param {Result} result */
export function noteResult(evening, result) {
  evening.results.push(result);
  evening.game = undefined;
  const [first, second] = evening.people;
  if (result.seats.length === 2) evening.people.splice(0, 2, second, first);
}

/** The most points first. @param {Result[]} results */
export function standings(results) {
  /** @type {Map<string, { name: string, games: number, wins: number, points: number }>} */
  const rows = new Map();
  for (const { seats, winner } of results) {
    for (const { name, color, points } of seats) {
      const row = rows.get(name.toLowerCase()) ?? { name, games: 0, wins: 0, points: 0 };
      row.games += 1;
      row.wins += Number(color === winner);
      row.points += points;
      rows.set(name.toLowerCase(), row);
    }
  }
  return [...rows.values()].sort((a, b) => b.points - a.points || b.wins - a.wins);
}
