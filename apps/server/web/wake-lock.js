/**
 * Keeps the screen on until `signal`, for someone who waits and would miss being called. A browser
 * may refuse, as it does on plain HTTP or a low battery.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  async function hold() {
    if (document.hidden || signal.aborted) return;
    const lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    if (signal.aborted) void lock?.release();
    else signal.addEventListener('abort', () => lock?.release());
  }
  // The browser takes the lock back whenever the page is hidden.
  document.addEventListener('visibilitychange', hold, { signal });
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
