/**
 * Calls `action` during every click, tap and key press, which is when Safari lets a page start its
 * sound or keep the screen on.
 * @param {() => unknown} action @param {AbortSignal} [signal]
 */
export function onGesture(action, signal) {
  for (const type of ['click', 'touchend', 'keydown'])
    addEventListener(type, action, { capture: true, signal });
}
