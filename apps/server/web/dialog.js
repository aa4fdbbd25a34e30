import { h } from './dom.js';
import { iconButton } from './icons.js';

/** The second half of a double click on a dialog's opener must not close it. */
export const DOUBLE_CLICK_MS = 400;

/**
 * Opens a modal dialog, which removes itself on closing.
 * @param {string} title
 * @param {import('./dom.js').Child[]} content
 */
export function openDialog(title, ...content) {
  const dialog = h('dialog', { 'aria-label': title });
  const close = iconButton('close', 'Close', () => dialog.close());
  dialog.append(
    h(
      'div',
      { class: 'sheet' },
      h('div', { class: 'heading' }, h('h2', {}, title), close),
      content,
    ),
  );
  dialog.addEventListener('close', () => dialog.remove());
  // Not `click`: the tap that opened the dialog ends in one, on the backdrop.
  const openedAt = performance.now();
  dialog.addEventListener('pointerdown', ({ target, timeStamp }) => {
    if (target === dialog && timeStamp - openedAt > DOUBLE_CLICK_MS) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks a question. The first choice has the focus, and closing the dialog answers `undefined`.
 * @template T
 * @param {{ title: string, text?: string, signal?: AbortSignal }} question
 * @param {{ value: T, label: import('./dom.js').Child[], class?: string }[]} choices
 * @returns {Promise<T | undefined>}
 */
export function ask({ title, text, signal }, choices) {
  return new Promise((resolve) => {
    const buttons = choices.map((choice, index) => {
      const onclick = () => {
        resolve(choice.value);
        dialog.close();
      };
      return h('button', { class: choice.class, autofocus: index === 0, onclick }, choice.label);
    });
    const dialog = openDialog(
      title,
      text && h('p', {}, text),
      h('div', { class: 'choices' }, buttons),
    );
    dialog.addEventListener('close', () => resolve(undefined));
    signal?.addEventListener('abort', () => dialog.close());
  });
}

/**
 * Asks before something that cannot be undone.
 * @param {Parameters<typeof ask>[0]} question
 * @param {string} deed
 */
export async function confirm(question, deed) {
  const choices = [
    { value: false, label: ['Cancel'] },
    { value: true, label: [deed], class: 'primary' },
  ];
  return (await ask(question, choices)) === true;
}
