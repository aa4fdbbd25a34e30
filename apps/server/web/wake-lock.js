import { onGesture } from './gestures.js';

/** Browsers offer it only over HTTPS and on the server's own computer. */
export const canKeepAwake = () => 'wakeLock' in navigator;

/**
 * Keeps the screen on until `signal`, for someone who waits and would miss being called. A browser
 * may refuse, as it does on a low battery.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let isAsking = false;
  async function hold() {
    if (document.hidden || signal.aborted || isAsking || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    isAsking = false;
    if (signal.aborted) void lock?.release();
  }
  signal.addEventListener('abort', () => lock?.release());
  // The browser takes the lock back whenever the page is hidden.
  document.addEventListener('visibilitychange', hold, { signal });
  onGesture(hold, signal);
  void hold();
}

/**
 * Gives a switch that keeps the screen on while it is on, and until `signal`.
 * @param {AbortSignal} signal
 */
export function wakeSwitch(signal) {
  /** @type {AbortController | undefined} */
  let held;
  signal.addEventListener('abort', () => held?.abort());
  return (/** @type {boolean} */ isOn) => {
    if (!isOn || signal.aborted) {
      held?.abort();
      held = undefined;
    } else if (!held) keepAwake((held = new AbortController()).signal);
  };
}
