// The logs of the games on this device.
import { forget, recall, remember } from '../storage.js';
import { tickets } from '../tickets.js';
import { Refusal } from '../transport/refusal.js';
import { askModule } from './module.js';

/** Beyond so many games, finished ones make room: a browser stores about 5 MB. */
const MOST_KEPT = 200;

export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('');

/** A game as the module takes it. @param {string} id */
export function stored(id) {
  const log = recall(`log.${id}`, /** @type {unknown[]} */ ([]));
  if (log.length === 0)
    throw new Refusal({ code: 'not-found', message: 'there is no such game on this device' });
  return { log, now: Date.now() };
}

/** @param {string} id @param {unknown[]} log */
export const store = (id, log) => remember(`log.${id}`, log);

/** @param {string} id @returns {import('../protocol.js').GameSummary[]} none if it cannot be read */
export function summarise(id) {
  try {
    return [{ id, ...askModule('table/summary', stored(id)) }];
  } catch {
    return [];
  }
}

export function makeRoom() {
  const old = tickets().slice(MOST_KEPT);
  for (const { id, status } of old.flatMap((ticket) => summarise(ticket.id))) {
    if (status !== 'playing')
      for (const kind of ['log', 'open', 'game', 'real-board']) forget(`${kind}.${id}`);
  }
}
