// A WebSocket that notices when it is dead and connects again.

const PING_AFTER_MS = 10_000;
const ANSWER_WITHIN_MS = 8000;
const LONGEST_PAUSE_MS = 5000;

/**
 * @param {() => WebSocket} open
 * @param {() => Promise<string | undefined>} whyHopeless asked when an attempt brings no message
 * @param {import('./types.js').ConnectionListener} listener
 * @returns {import('./types.js').Connection}
 */
export function keepConnected(open, whyHopeless, listener) {
  const closed = new AbortController();
  /** @type {WebSocket | undefined} */
  let socket;
  // One timer serves for the next ping, the answer that is due, or the next attempt.
  let timer = 0;
  let isAnswerDue = false;
  let failures = 0;

  /** @param {number} ms @param {() => void} action */
  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function expectAnswer() {
    if (!isAnswerDue) after(ANSWER_WITHIN_MS, retry);
    isAnswerDue = true;
  }

  /** @param {import('../protocol.js').ClientMessage} message */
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

  function retry() {
    hangUp();
    // The jitter keeps a restarted server from being met by everyone at once.
    after(Math.min(LONGEST_PAUSE_MS, 300 * 2 ** failures) * (0.5 + Math.random() / 2), connect);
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
  const wake = () => (socket ? send({ type: 'ping' }) : connect());
  addEventListener('online', wake, { signal: closed.signal });
  document.addEventListener('visibilitychange', () => document.hidden || wake(), {
    signal: closed.signal,
  });
  connect();
  return { send, close };
}
