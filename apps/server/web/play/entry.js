import { h } from '../dom.js';

/**
 * The field for typed moves. The text stays, selected, until `clear`, so that a slip can be mended.
 * @param {(text: string) => unknown} submit
 */
export function moveEntry(submit) {
  const field = h('input', {
    'aria-label': 'Type a move',
    placeholder: 'Type a move, such as Nf3',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    maxlength: 40,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    field.select();
    if (field.value.trim()) submit(field.value.trim());
  };
  return {
    element: h('form', { class: 'entry', onsubmit }, field),
    focus: () => field.focus(),
    clear: () => (field.value = ''),
  };
}
