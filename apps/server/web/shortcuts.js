/** @param {Element} element whether it takes the keys while it has the focus */
export const isField = (element) =>
  element.matches('input:not([type=checkbox], [type=radio]), textarea, select');

/** @param {Event} event whether it is meant for a field or a dialog */
export const isForControl = ({ target }) =>
  document.querySelector('dialog') !== null || (target instanceof Element && isField(target));

/**
 * Binds keys until `signal`.
 * @param {AbortSignal} signal
 * @param {Record<string, (() => unknown) | undefined>} keys
 */
export function bindKeys(signal, keys) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (isForControl(event)) {
      if (event.key === 'Escape' && event.target instanceof HTMLInputElement) event.target.blur();
    } else if (keys[event.key]) {
      event.preventDefault();
      keys[event.key]?.();
    }
  }
  addEventListener('keydown', press, { signal });
}
