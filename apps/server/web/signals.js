/**
 * A controller that is also aborted with `parent`. Safari has `AbortSignal.any` only from 17.4.
 * @param {AbortSignal} parent
 */
export function childOf(parent) {
  const child = new AbortController();
  if (parent.aborted) child.abort();
  parent.addEventListener('abort', () => child.abort(), { signal: child.signal });
  return child;
}
