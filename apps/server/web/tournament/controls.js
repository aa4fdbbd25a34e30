// Controls for screens that change under their user's hands.
import { openDialog } from '../dialog.js';
import { h, messageOf, onSingleClick, redraw } from '../dom.js';
import { isRefusal } from '../transport/refusal.js';

/** @import { Child } from '../dom.js' */
/** @typedef {(field: string) => string} Answers */

export const LONGEST_NAME = 80;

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
 * A button that keeps the focus through a `refresh`. It ignores the second half of a double click,
 * by when it may have taken the place of another.
 * @param {string} label @param {() => unknown} onclick
 * @param {import('../dom.js').Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h(
    'button',
    { type: 'button', 'data-key': label, onclick: onSingleClick(onclick), ...attributes },
    label,
  );

/** @param {HTMLFormElement} form @returns {Answers} */
export const answersOf = (form) => (field) => String(new FormData(form).get(field) ?? '').trim();

/** @param {unknown} error */
const refusalOf = (error) =>
  isRefusal(error, 'stale') ? `${messageOf(error)} Close this and look again.` : messageOf(error);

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
  form.addEventListener('input', () => (problem.textContent = ''));
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (isSending) return;
    [isSending, problem.textContent] = [true, ''];
    await send(answersOf(form)).catch((error) => (problem.textContent = refusalOf(error)));
    isSending = false;
  });
  return form;
}

/**
 * A `sendingForm` in a dialog, which closes once it has been accepted.
 * @param {string} title @param {Child[]} fields @param {string} deed
 * @param {(answers: Answers) => Promise<unknown>} send
 * @param {{ label: string, run: () => Promise<unknown> }[]} others further deeds, below the form
 */
export function formDialog(title, fields, deed, send, others = []) {
  const opener = focusedKey();
  const form = sendingForm(fields, deed, (answers) => send(answers).then(() => dialog.close()));
  const problem = /** @type {Element} */ (form.querySelector('.problem'));
  const deeds = others.map(({ label, run }) =>
    button(label, () =>
      run().then(
        () => dialog.close(),
        (error) => (problem.textContent = refusalOf(error)),
      ),
    ),
  );
  const dialog = openDialog(title, form, ...deeds);
  dialog.classList.add('event-dialog');
  dialog.addEventListener('close', () => {
    dialog.remove();
    restoreFocus(opener);
  });
  /** @type {HTMLElement | null} */ (
    form.querySelector(':checked') ?? form.querySelector('input, textarea, select')
  )?.focus();
  return form;
}

/** @param {string} label @param {import('../dom.js').Attributes} attributes */
export const field = (label, attributes) =>
  h('label', { class: 'field' }, label, h('input', { autocomplete: 'off', ...attributes }));

/** @param {(Child | Child[])[]} text */
export const hint = (...text) => h('p', { class: 'muted small' }, ...text);
