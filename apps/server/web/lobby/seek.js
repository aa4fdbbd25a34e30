// The games that this tab is looking for. The seek outlasts screens, reloads and reconnections.
import { accountName, guestName, onAccountChange } from '../community/identity.js';
import { recallInTab, rememberInTab } from '../community/tab.js';
import { announce, sentence } from '../dom.js';
import { primeSound } from '../play/sounds.js';
import { forget, recall } from '../storage.js';
import { ACCOUNT_SEAT, keepTicket } from '../tickets.js';
import { describeClock } from '../words.js';
import { callTo } from './call.js';
import { onLobby, sendToLobby } from './link.js';

/** @import { ClockSpec, HouseRuleId, VariantId, Wish } from '../protocol.js' */
/**
 * A wish with nothing left to its default.
 * @typedef {{ variant: VariantId, house: HouseRuleId[], clock: ClockSpec | null, rated: boolean, computer: boolean }} Terms
 */

/** A tab that is brought back later than this is not taken to be seeking still. */
const RELOAD_MS = 30_000;

/** @param {Wish} wish @returns {Terms} */
export const termsOf = ({ variant, house, clock, rated, computer }) => ({
  variant: variant ?? 'vorchess',
  house: house ?? [],
  clock: clock ?? null,
  rated: rated ?? false,
  computer: computer ?? false,
});

/** @param {Terms} a @param {Terms} b */
export const isSameGame = (a, b) =>
  a.variant === b.variant &&
  a.rated === b.rated &&
  String(a.house) === String(b.house) &&
  describeClock(a.clock) === describeClock(b.clock);

export const seek = {
  /** @type {Terms[]} */
  wishes: [],
  bots: false,
  /** What the lobby calls this person. Empty while disconnected. */
  me: '',
  /** Why the last change was refused. */
  problem: '',
};

/** @type {Terms[]} */
let confirmed = [];
/** An answer to an earlier request must not undo a later tap. */
let unanswered = 0;
/** @type {Set<() => void>} */
const listeners = new Set();

/** For any change of the seek or the lobby. @param {() => void} listener @param {AbortSignal} [signal] */
export function onSeek(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener('abort', () => listeners.delete(listener));
}

const changed = () => listeners.forEach((listener) => listener());

function send() {
  if (!seek.me) return;
  unanswered += 1;
  sendToLobby({ type: 'seek', wishes: seek.wishes, bots: seek.bots, name: guestName() });
}

/** @param {Terms[]} wishes in place of the earlier ones @param {boolean} bots */
export function setSeek(wishes, bots = seek.wishes.length > 0 ? seek.bots : recall('bots', false)) {
  // Safari plays no sound later unless a tap has started the audio.
  if (wishes.length > 0) primeSound();
  if (wishes.length > 0 !== seek.wishes.length > 0)
    announce(wishes.length > 0 ? 'Looking for an opponent.' : 'No longer looking.');
  Object.assign(seek, { wishes, bots, problem: '' });
  send();
  changed();
}

/** @param {Terms} terms */
export const isSought = (terms) => seek.wishes.some((wish) => isSameGame(wish, terms));

/** @param {Terms} terms */
export const otherWishes = (terms) => seek.wishes.filter((wish) => !isSameGame(wish, terms));

/** @param {import('./link.js').News} news */
function hear(news) {
  if (news.type === 'dropped') [seek.me, unanswered, confirmed] = ['', 0, []];
  else if (news.type === 'seeking') {
    const isGreeting = !seek.me;
    [seek.me, confirmed] = [news.you, news.wishes.map(termsOf)];
    if (isGreeting && seek.wishes.length > 0) send();
    else if ((unanswered = Math.max(0, unanswered - 1)) === 0) seek.wishes = confirmed;
  } else if (news.type === 'error') {
    unanswered = Math.max(0, unanswered - 1);
    if (news.error.code === 'name-taken' && guestName()) {
      // Someone has since made an account of the name that this guest once gave.
      forget('name');
      send();
    } else if (unanswered === 0 && seek.wishes.length > 0) {
      // Back to what was last granted, and if that is refused too, to nothing.
      [seek.wishes, seek.problem, confirmed] = [confirmed, sentence(news.error.message), []];
      send();
    }
  } else if (news.type === 'seated') {
    seek.wishes = confirmed = [];
    keepTicket(news.id, accountName() ? ACCOUNT_SEAT : news.token, [news.color]);
    callTo(news.id);
  }
  changed();
}

export function startSeeking() {
  const { wishes, bots, at } = recallInTab('seek', { wishes: seek.wishes, bots: false, at: 0 });
  if (Date.now() - at < RELOAD_MS) Object.assign(seek, { wishes, bots });
  addEventListener('pagehide', () =>
    rememberInTab('seek', { wishes: seek.wishes, bots: seek.bots, at: Date.now() }),
  );
  onAccountChange(() => {
    if (!accountName()) seek.wishes = seek.wishes.filter((wish) => !wish.rated);
  });
  onLobby(hear);
}
