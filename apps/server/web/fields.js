// What several forms ask for.
import { h } from './dom.js';
import { recall } from './storage.js';
import { count, describeClock } from './words.js';

/** @import { ClockSpec } from './protocol.js' */

export const LEVELS = ['1', '2', '3', '4', '5', '6', '7', '8'];

/** @param {number} minutes @param {number} seconds */
const timed = (minutes, seconds) => ({
  initial_ms: minutes * 60_000,
  increment_ms: seconds * 1000,
});

/**
 * Browsers have stored these keys, so they never change.
 * @type {Record<string, ClockSpec | undefined>}
 */
export const CLOCKS = {
  'No clock': undefined,
  '1+0': timed(1, 0),
  '3+2': timed(3, 2),
  '5+3': timed(5, 3),
  '10+5': timed(10, 5),
  '15+10': timed(15, 10),
  '30+20': timed(30, 20),
  '1 day a move': { days: 1 },
  '3 days a move': { days: 3 },
  '7 days a move': { days: 7 },
};

/**
 * A row of radio buttons, of which one is always chosen.
 * @param {string} legend @param {string} name @param {string} chosen
 * @param {[value: string, ...label: import('./dom.js').Child[]][]} options
 */
export function choice(legend, name, chosen, options) {
  const valid = options.some(([value]) => value === chosen) ? chosen : options[0][0];
  return radioRow(legend, name, options, (value) => ({ checked: value === valid }));
}

/**
 * @param {string} legend @param {string} name
 * @param {[value: string, ...label: import('./dom.js').Child[]][]} options
 * @param {(value: string) => import('./dom.js').Attributes} attributesOf
 */
export function radioRow(legend, name, options, attributesOf) {
  const labels = options.map(([value, ...label]) =>
    h('label', {}, h('input', { type: 'radio', name, value, ...attributesOf(value) }), label),
  );
  return h(
    'fieldset',
    {},
    h('legend', {}, legend),
    h('div', { class: `segments for-${name}` }, labels),
  );
}

/** @param {string} chosen a key of `CLOCKS` */
export const clockChoice = (chosen) =>
  choice(
    'Clock (minutes + increment, or time a move)',
    'clock',
    chosen,
    Object.entries(CLOCKS).map(([key, clock]) => [
      key,
      clock?.days ? count(clock.days, 'day') : describeClock(clock),
    ]),
  );

/**
 * A field for the user's own name, filled with the one last used.
 * @param {{ placeholder?: string, required?: boolean }} attributes
 */
export const nameInput = (attributes) =>
  h('input', {
    name: 'name',
    value: recall('name', ''),
    maxlength: 40,
    autocomplete: 'nickname',
    ...attributes,
  });

/** @param {string} label @param {import('./dom.js').Attributes} attributes */
export const tick = (label, attributes) =>
  h('label', { class: 'tick' }, h('input', { type: 'checkbox', ...attributes }), label);
