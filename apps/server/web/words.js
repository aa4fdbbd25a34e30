// Lists, numbers and clocks in words, for any screen.

/** @import { ClockSpec } from './protocol.js' */

const list = new Intl.ListFormat('en-GB');

/** @param {string[]} items */
export const joined = (items) => list.format(items);

/** @param {ClockSpec | null | undefined} clock */
export function describeClock(clock) {
  if (!clock) return 'No clock';
  if (clock.days) return `${count(clock.days, 'day')} a move`;
  return `${Number(((clock.initial_ms ?? 0) / 60_000).toFixed(2))}+${(clock.increment_ms ?? 0) / 1000}`;
}

/** @param {number} amount @param {string} noun */
export const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/**
 * `1½` for 1.5.
 * @param {number} score
 */
export const points = (score) => (score % 1 === 0 ? String(score) : `${Math.floor(score) || ''}½`);

export const LOW_TIME_MS = 20_000;

/** What a clock shows. @param {number} ms */
export function clockText(ms, withTenths = ms < LOW_TIME_MS) {
  const [days, hours, minutes, seconds] = [
    ms / 864e5,
    (ms / 36e5) % 24,
    (ms / 6e4) % 60,
    (ms / 1000) % 60,
  ].map(Math.floor);
  const two = (/** @type {number} */ value) => String(value).padStart(2, '0');
  if (days > 0) return `${days}d ${hours}h`;
  if (hours > 0) return `${hours}:${two(minutes)}:${two(seconds)}`;
  return `${minutes}:${two(seconds)}${withTenths ? `.${Math.floor(ms / 100) % 10}` : ''}`;
}
