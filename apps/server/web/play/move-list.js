import { set } from '../dom.js';

/**
 * Makes one move of a list its stop for Tab, and brings it into view.
 * @param {HTMLElement} list @param {string} selector
 * @param {boolean} isOnShow false at the start, for which the first move stands in
 */
export function markCurrent(list, selector, isOnShow) {
  const current = list.querySelector(selector);
  for (const old of list.querySelectorAll('[tabindex="0"]'))
    set(old, { 'aria-current': false, tabindex: -1 });
  if (!current) return;
  set(current, { 'aria-current': isOnShow && 'true', tabindex: 0 });
  // Not scrollIntoView, which would also scroll a phone's page away from the board.
  const [box, row] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  const margin = Math.min(48, box.height / 4);
  list.scrollTop +=
    Math.max(0, row.bottom + margin - box.bottom) + Math.min(0, row.top - margin - box.top);
}
