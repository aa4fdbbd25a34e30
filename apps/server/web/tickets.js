// The seats that this browser holds. A token is only ever added: nothing else can bring one back.
import { forget, idsOf, recall, remember } from './storage.js';

/** @import { Color } from './protocol.js' */
/**
 * @typedef {object} Seat
 * @property {string} token
 * @property {Color[]} colors empty until the host has said what the token holds
 */
/**
 * @typedef {object} Visits
 * @property {string} id the game
 * @property {number} seen when it was last opened
 * @property {Seat[]} [others] the seats that came later, by a private link
 * @property {boolean} [isSettled] it is over and no rematch is on offer, so nothing more can happen
 * @typedef {Seat & Visits} Ticket
 */

/**
 * Stands for the token of a seat that is the signed-in account's. The account can always get such a
 * seat back, and a browser that signs out must not keep it.
 */
export const ACCOUNT_SEAT = 'account';

/** @param {string} id @returns {Ticket} with an empty token if this browser has no seat there */
export const ticketFor = (id) => recall(`game.${id}`, { id, token: '', colors: [], seen: 0 });

/** The games in which this browser has a token, the last visited first. */
export const tickets = () =>
  idsOf('game')
    .map(ticketFor)
    .sort((a, b) => b.seen - a.seen);

/** This browser's own seat first. @param {string} id @returns {Seat[]} */
export function seatsAt(id) {
  const { token, colors, others = [] } = ticketFor(id);
  return token ? [{ token, colors }, ...others] : [];
}

/** @param {string} id */
export const colorsAt = (id) => seatsAt(id).flatMap((seat) => seat.colors);

/** @param {string} id @param {Partial<Ticket>} change */
const amend = (id, change) => remember(`game.${id}`, { ...ticketFor(id), ...change });

/** @param {string} id @param {string} token @param {Color[]} colors */
export function noteSeat(id, token, colors) {
  const seats = seatsAt(id);
  const known = seats.find((seat) => seat.token === token);
  if (!known) seats.push({ token, colors });
  else if (colors.length > 0) known.colors = colors;
  const [own, ...others] = seats;
  amend(id, { ...own, others });
}

/**
 * Notes a seat, and that its game has been opened.
 * @param {string} id @param {string} token @param {Color[]} colors
 */
export function keepTicket(id, token, colors = []) {
  noteSeat(id, token, colors);
  amend(id, { seen: Date.now(), isSettled: false });
}

/**
 * Tokens hold their seats in a rematch.
 * @param {string} id @param {string} rematch
 * @returns whether any of them was new there
 */
export function carryOver(id, rematch) {
  const known = seatsAt(rematch).map((seat) => seat.token);
  const missing = seatsAt(id).filter(({ token }) => !known.includes(token));
  for (const { token } of missing) keepTicket(rematch, token);
  return missing.length > 0;
}

export function dropAccountSeats() {
  for (const { id } of tickets()) {
    const [own, ...others] = seatsAt(id).filter(({ token }) => token !== ACCOUNT_SEAT);
    if (own) amend(id, { ...own, others });
    else forget(`game.${id}`);
  }
}

/** @param {string} id @param {boolean} isSettled */
export function noteSettled(id, isSettled) {
  const ticket = ticketFor(id);
  // Signing out may have dropped the ticket while its game was being asked about.
  if (ticket.token && isSettled !== Boolean(ticket.isSettled)) amend(id, { isSettled });
}
