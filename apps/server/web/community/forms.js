// Forms and buttons that ask the server, and show its refusal in place.
import { openDialog } from '../dialog.js';
import { h, messageOf, onSingleClick } from '../dom.js';

/** @import { Attributes, Child } from '../dom.js' */
/** @typedef {(value: (name: string) => string) => Promise<unknown>} Submit */

/** @param {string} label @param {Attributes} attributes */
export const field = (label, attributes) =>
  h('label', { class: 'field' }, label, h('input', { required: true, ...attributes }));

/** @param {string} label @param {Attributes} attributes */
export const nameField = (label, attributes = {}) =>
  field(label, {
    name: 'name',
    maxlength: 30,
    autocomplete: 'off',
    autocapitalize: 'none',
    spellcheck: 'false',
    ...attributes,
  });

export const passwordField = (label = 'Password') =>
  field(label, { name: 'password', type: 'password', autocomplete: 'current-password' });

/** @param {string} label */
export const newPasswordField = (label) =>
  field(`${label} (8 characters or more)`, {
    name: 'new_password',
    type: 'password',
    minlength: 8,
    autocomplete: 'new-password',
  });

export const problemLine = () => h('p', { class: 'problem', role: 'alert' });

/**
 * Gives a function that does one thing at a time, and writes why it failed in `problem`.
 * @param {Element} problem
 */
export function attempts(problem) {
  let isBusy = false;
  return async (/** @type {() => Promise<unknown>} */ action) => {
    if (isBusy) return;
    isBusy = true;
    problem.textContent = '';
    try {
      await action();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    isBusy = false;
  };
}

/** @param {Child | Child[]} label @param {() => unknown} action @param {Attributes} attributes */
export const button = (label, action, attributes = {}) =>
  h('button', { type: 'button', onclick: onSingleClick(action), ...attributes }, label);

/** What was typed stays after a refusal. @param {Child[]} fields @param {string} deed @param {Submit} submit */
export function form(fields, deed, submit) {
  const problem = problemLine();
  const attempt = attempts(problem);
  const element = h('form', {}, fields, problem, h('button', { class: 'primary' }, deed));
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    const data = new FormData(element);
    void attempt(() => submit((name) => String(data.get(name) ?? '')));
  });
  return element;
}

/**
 * A form in a dialog, which closes once it has succeeded.
 * @param {string} title @param {Child[]} fields @param {string} deed @param {Submit} submit
 */
export function openForm(title, fields, deed, submit) {
  const element = form(fields, deed, async (value) => {
    await submit(value);
    dialog.close();
  });
  const dialog = openDialog(title, element);
  element.querySelector('input, textarea')?.closest('label')?.focus();
  return dialog;
}

/**
 * Fills a screen that is a heading and a column of cards.
 * @param {import('../router.js').Stage} stage @param {string} title @param {(Child | Child[])[]} content
 */
export function showSheet({ root, signal }, title, ...content) {
  if (signal.aborted) return;
  document.title = `${title} · vorchess`;
  root.className = 'community';
  root.replaceChildren(...h('div', {}, ...content).childNodes);
}

/** @param {string} title @param {(Child | Child[])[]} content */
export const card = (title, ...content) =>
  h('section', { class: 'card sheet', 'aria-label': title }, h('h2', {}, title), ...content);
