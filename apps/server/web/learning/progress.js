// One's progress. The host works it out and keeps nothing; this browser stores what comes back.
import { forget, idsOf, randomText, recall, remember } from '../storage.js';
import { Refusal, isRefusal } from '../transport/refusal.js';

/** @import { Progress, ProgressEvent, ProgressView, VariantId } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Seconds since 1970 on the clock on the wall, so that days turn at the user's midnight. */
export const localNow = () => Math.floor(Date.now() / 1000) - new Date().getTimezoneOffset() * 60;

/** @returns {Progress | undefined} */
export function storedProgress() {
  const progress = recall('progress', {});
  return 'version' in progress ? /** @type {Progress} */ (progress) : undefined;
}

/**
 * Starts again if another tab has stored something meanwhile.
 * @param {Transport} transport
 * @param {() => { now: number, event?: ProgressEvent }} news
 * @returns {Promise<ProgressView>}
 */
async function update(transport, news) {
  const [progress, request] = [storedProgress(), news()];
  const view = await transport.ask('progress', { ...request, progress });
  if (JSON.stringify(storedProgress()) !== JSON.stringify(progress)) return update(transport, news);
  if (request.event) remember('progress', view.progress);
  return view;
}

/** @param {Transport} transport */
async function catchUp(transport) {
  const nothing = () => ({ now: localNow() });
  let view;
  for (const id of idsOf('progress-event').sort()) {
    const key = `progress-event.${id}`;
    view = await update(transport, () => recall(key, nothing())).catch((error) => {
      if (!(error instanceof Refusal) || isRefusal(error, 'rate-limited', 'unavailable'))
        throw error;
      // If the host takes the progress alone, it is this event that it will never take.
      return update(transport, nothing);
    });
    forget(key);
  }
  return view ?? update(transport, nothing);
}

/** @param {() => Promise<ProgressView>} work */
function inTurn(work) {
  const turn = queue.then(work);
  queue = turn.catch(() => undefined);
  return turn;
}

/** @param {Transport} transport */
export const loadProgress = (transport) => inTurn(() => catchUp(transport));

/**
 * The event is stored first, so it is counted later if the host cannot be reached now.
 * @param {Transport} transport @param {ProgressEvent} event
 */
export function noteProgress(transport, event) {
  remember(`progress-event.${Date.now()}-${randomText()}`, { now: localNow(), event });
  return loadProgress(transport).catch(() => undefined);
}

/** @param {Transport} transport @param {string} text an exported file */
export const mergeProgress = (transport, text) =>
  inTurn(() => update(transport, () => ({ now: localNow(), event: { type: 'import', text } })));

/** @param {ProgressView | undefined} view @param {VariantId} variant */
export const progressIn = (view, variant) => view?.variants.find((it) => it.variant === variant);
