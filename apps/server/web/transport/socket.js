// A WebSocket that notices when it is dead and connects again.

/** @import { ConnectionListener } from './types.js' */

const PING_AFTER_MS = 10_000;
const ANSWER_WITHIN_MS = 8000;
/** A clock may be running, and a socket that has slept is more likely dead than slow. */
const ANSWER_AFTER_SLEEP_MS = 2500;
const LONGEST_PAUSE_MS = 5000;

/** @param {string} path under the API @param {string} token may be empty */
export const openSocket = (path, token) =>
  new WebSocket(
    new URL(`api/v1/${path}`, location.href).href.replace(/^http/, 'ws'),
    token ? ['vorchess', `token.${token}`] : ['vorchess'],
  );

/** A proxy answers 502 or 503 for a server that is down, and may keep the route to itself. */
const isServerUp = () =>
  fetch('healthz', { cache: 'no-store', signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).then(
    (response) => response.status < 500,
    () => false,
  );

/**
 * @template Heard
 * @param {() => WebSocket} open
 * @param {() => Promise<string | undefined>} whyHopeless asked when an attempt brings no message
 * @param {Omit<ConnectionListener, 'message'> & { message(message: Heard): void }} listener
 */
export function keepConnected(open, whyHopeless, listener) {
  const closed = new AbortController();
  /** @type {WebSocket | undefined} */
  let socket;
  // One timer serves for the next ping, the answer that is due, or the next attempt.
  let timer = 0;
  let isAnswerDue = false;
  let failures = 0;
  let isProbing = false;

  /** @param {number} ms @param {() => void} action */
  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function expectAnswer(withinMs = ANSWER_WITHIN_MS) {
    if (!isAnswerDue) after(withinMs, retry);
    isAnswerDue = true;
  }

  /** @param {{ type: string }} message */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    expectAnswer();
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = undefined;
    isAnswerDue = false;
  }

  function connect() {
    socket = open();
    failures += 1;
    expectAnswer();
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      [failures, isAnswerDue] = [0, false];
      after(PING_AFTER_MS, () => send({ type: 'ping' }));
      listener.message(JSON.parse(data));
    };
  }

  /** Firefox delays a socket by up to a minute after earlier ones have failed, so HTTP goes first. */
  async function reconnect() {
    if (isProbing) return;
    clearTimeout(timer);
    isProbing = true;
    const isUp = await isServerUp();
    isProbing = false;
    if (closed.signal.aborted) return;
    if (isUp) return connect();
    failures += 1;
    reconnectLater();
  }

  // The jitter keeps a restarted server from being met by everyone at once.
  const reconnectLater = () =>
    after(Math.min(LONGEST_PAUSE_MS, 300 * 2 ** failures) * (0.5 + Math.random() / 2), reconnect);

  function retry() {
    hangUp();
    reconnectLater();
    listener.dropped();
    if (failures === 0) return;
    void whyHopeless().then((why) => {
      if (!why || closed.signal.aborted) return;
      close();
      listener.failed(why);
    });
  }

  function close() {
    closed.abort();
    hangUp();
  }

  // A phone that wakes up has often lost its socket without being told.
  function wake() {
    if (!socket) return reconnect();
    if (socket.readyState === WebSocket.OPEN) expectAnswer(ANSWER_AFTER_SLEEP_MS);
    return send({ type: 'ping' });
  }
  addEventListener('online', wake, { signal: closed.signal });
  document.addEventListener('visibilitychange', () => document.hidden || wake(), {
    signal: closed.signal,
  });
  connect();
  return { send, close };
}
