// A sheet of the print kit. Its printed part fits both A4 and Letter, so one layout serves both.
import { h } from '../dom.js';

/**
 * What the user has chosen.
 * @typedef {object} Order
 * @property {import('../protocol.js').VariantId} variant
 * @property {import('../protocol.js').HouseRuleId[]} house
 * @property {string} heading a club or a class, for the top of each sheet
 * @property {URLSearchParams} options those that only one kind of sheet has
 */

/** The printed part's width in millimetres. style.css has it too. */
export const WIDTH = 184;

/** A length on paper, which shrinks with the sheet on a small screen. @param {number} length */
export const mm = (length) => `calc(${length} * var(--mm))`;

/** @param {Order} order @param {string} title @param {(import('../dom.js').Child | import('../dom.js').Child[])[]} content */
export const paper = ({ heading }, title, ...content) =>
  h(
    'section',
    { class: 'paper' },
    h('header', {}, h('h2', {}, title), h('bdi', {}, heading)),
    ...content,
  );

/** Room to write, after its label. @param {string} label */
export const blank = (label) => h('p', { class: 'blank' }, label);
