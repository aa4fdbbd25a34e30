// Controls for screens that change under their user's hands.
import { openDialog } from '../dialog.js';
import { h, messageOf, redraw } from '../dom.js';

/** @import { Child } from '../dom.js' */
/** @typedef {(field: string) => string} Answers */

const focusedKey = () => document.activeElement?.getAttribute('data-key');

/** @param {string | null | undefined} key */
function restoreFocus(key) {
  if (!key || document.activeElement !== document.body) return;
  const heir = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const target = /** @type {HTMLElement} */ (heir ?? document.getElementById('screen'));
  target.focus({ preventScroll: true });
}

/**
 * As `redraw`, but the focus passes to the new control with the same `data-key`, and an element
 * with nothing to show is hidden.
 * @param {HTMLElement} element @param {unknown} state @param {() => Child | Child[]} draw
 */
export function refresh(element, state, draw) {
  const key = focusedKey();
  redraw(element, state, draw);
  element.hidden = !element.hasChildNodes();
  restoreFocus(key);
}

/**
 * A button that keeps the focus through a `refresh`.
 * @param {string} label @param {() => unknown} onclick
 * @param {import('../dom.js').Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h('button', { type: 'button', 'data-key': label, onclick, ...attributes }, label);

/** @param {HTMLFormElement} form @returns {Answers} */
export const answersOf = (form) => (field) => String(new FormData(form).get(field) ?? '').trim();

/**
 * A form that is sent once at a time, and shows why it was refused.
 * @param {Child[]} fields
 * @param {string} deed the label of its button
 * @param {(answers: Answers) => Promise<unknown>} send
 */
export function sendingForm(fields, deed, send) {
  const problem = h('p', { class: 'problem', role: 'alert' });
  const form = h('form', {}, fields, problem, h('button', { class: 'primary big' }, deed));
  let isSending = false;
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (isSending) return;
    [isSending, problem.textContent] = [true, ''];
    await send(answersOf(form)).catch((error) => (problem.textContent = messageOf(error)));
    isSending = false;
  });
  return form;
}

/**
 * A `sendingForm` in a dialog, which closes once it has been accepted.
 * @param {string} title @param {Child[]} fields @param {string} deed
 * @param {(answers: Answers) => Promise<unknown>} send
 * @param {{ label: string, run: () => Promise<unknown> }} [other] a second deed, below the form
 */
export function formDialog(title, fields, deed, send, other) {
  const opener = focusedKey();
  const form = sendingForm(fields, deed, (answers) => send(answers).then(() => dialog.close()));
  const problem = h('p', { class: 'problem', role: 'alert' });
  const runOther = () =>
    other?.run().then(
      () => dialog.close(),
      (error) => (problem.textContent = messageOf(error)),
    );
  const dialog = openDialog(title, form, other && button(other.label, runOther), problem);
  dialog.classList.add('event-dialog');
  dialog.addEventListener('close', () => {
    dialog.remove();
    restoreFocus(opener);
  });
  /** @type {HTMLElement | null} */ (
    form.querySelector(':checked') ?? form.querySelector('input, textarea')
  )?.focus();
  return form;
}

/** @param {string} label @param {import('../dom.js').Attributes} attributes */
export const field = (label, attributes) =>
  h('label', { class: 'field' }, label, h('input', { autocomplete: 'off', ...attributes }));

/** @param {Child[]} text */
export const hint = (...text) => h('p', { class: 'muted small' }, text);
