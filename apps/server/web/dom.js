// Building elements. Strings only ever become text, never markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like are listeners
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const shown = children
    .flat()
    .filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(
    set(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes),
    ...children,
  );
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** What makes a control the same one after a redraw. @param {Element} control */
const identity = (control) =>
  control.id ||
  ['data-key', 'data-ply', 'data-node', 'href', 'aria-label']
    .map((name) => control.getAttribute(name))
    .find(Boolean) ||
  control.textContent;

/**
 * Fills an element, and gives the focus to the successor of the control in it that had it.
 * @param {Element} element @param {Child | Child[]} content
 */
function refill(element, content) {
  const focused = document.activeElement;
  if (!focused || !element.contains(focused)) return void fill(element, content);
  const alike = () =>
    [...element.querySelectorAll(focused.localName)].filter(
      (other) => identity(other) === identity(focused),
    );
  const before = alike();
  fill(element, content);
  const after = alike();
  const successor = after.length === before.length && after[before.indexOf(focused)];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Fills an element anew only if `state` has changed, so that typing survives other updates.
 * @param {Element} element @param {unknown} state @param {() => Child | Child[]} draw
 */
export function redraw(element, state, draw) {
  const key = JSON.stringify(state);
  if (drawnFrom.get(element) !== key) refill(element, draw());
  drawnFrom.set(element, key);
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  const log = document.getElementById('announcer');
  log?.append(h('p', {}, text));
  if (log && log.children.length > 6) log.firstElementChild?.remove();
}

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Only a plain first word gets a capital: `b4` and `B4` are different moves.
 * @param {string} text
 */
export const sentence = (text) =>
  text.replace(/^[a-z]+(?=[\s,:;]|$)/, capitalise) + (/[.?!]$/.test(text) ? '' : '.');

/** @param {unknown} error */
export const messageOf = (error) =>
  sentence(error instanceof Error ? error.message : String(error));

/**
 * A listener for a button that may appear under the second click of a double click.
 * @param {() => unknown} action
 */
export const onSingleClick = (action) => (/** @type {Event} */ event) =>
  (event instanceof MouseEvent && event.detail > 1) || action();

/**
 * Has the browser ask before the page is closed or reloaded while `isAtRisk`, until `signal`.
 * @param {() => boolean} isAtRisk @param {AbortSignal} signal
 */
export const askBeforeLeaving = (isAtRisk, signal) =>
  addEventListener('beforeunload', (event) => isAtRisk() && event.preventDefault(), { signal });

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** @param {number} ms @returns {Promise<undefined>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
