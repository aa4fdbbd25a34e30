// The game screen: finds this browser's seat, follows the game, and reacts to what happens in it.
import { loadGeometry } from '../board/art.js';
import { announce, capitalise, fill, h, messageOf, sentence } from '../dom.js';
import { sound } from '../play/sounds.js';
import { describePly } from '../play/words.js';
import { gameRoute, showTrouble } from '../router.js';
import { childOf } from '../signals.js';
import { randomText } from '../storage.js';
import { ACCOUNT_SEAT, carryOver, colorsAt, keepTicket, seatsAt } from '../tickets.js';
import { joined } from '../words.js';
import { Layout } from './layout.js';
import { Session } from './session.js';
import { describeDecline, describeFate, describeOffer, headline } from './words.js';

/** @import { Color, PlyView, View } from '../protocol.js' */

/** @param {View} view */
const seatsTaken = (view) => view.seats.filter((seat) => seat.name !== null).length;

/**
 * Has this tab return to a seat after a reload. The address bar is what people copy to share a
 * game, so the token must not stay in it.
 * @param {string} id @param {string} token
 */
const stayIn = (id, token) => history.replaceState({ token }, '', gameRoute(id));

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 * @param {string} id
 * @param {string} [linkToken] the seat that a private link brings
 */
export async function gameScreen(stage, transport, id, linkToken) {
  const account = transport.community?.accountName() ? [ACCOUNT_SEAT] : [];
  // An account comes last, since it also watches under its name.
  const stored = () => [
    ...seatsAt(id).flatMap(({ token }) => (token === ACCOUNT_SEAT ? [] : [token])),
    ...account,
  ];
  /** The tokens to try in turn, should the one in use hold no seat. @type {string[]} */
  let untried = [...new Set([linkToken, history.state?.token, ...stored()])].filter(Boolean);
  let token = untried.shift() ?? '';
  // Taking a seat starts the screen again.
  const ended = childOf(stage.signal);
  const { signal } = ended;
  /** @type {Layout | undefined} */
  let layout;
  let hasBegun = false;
  const company = transport.community?.company(id, signal, () => layout?.show());

  const session = new Session(transport, id, token, {
    view(view, previous, fresh) {
      const isWatching = view.you.length === 0;
      // The seat just taken may be ours: from another tab, or by a request whose answer was lost.
      if (isWatching && previous && seatsTaken(view) > seatsTaken(previous)) untried = stored();
      const next = isWatching && untried.shift();
      if (next) session.reconnect((token = next));
      if (!hasBegun || !previous) {
        hasBegun = !next;
        if (hasBegun) begin(view).catch((error) => fail(messageOf(error)));
      } else if (!isWatching && previous.you.length === 0) sitWith(token);
      else update(view, previous, fresh);
    },
    change() {
      if (!hasBegun)
        fill(
          stage.root,
          h('p', { class: 'trouble', role: 'alert' }, 'No connection yet. Trying again…'),
        );
      if (!signal.aborted) layout?.show();
    },
    company: (message) => company?.hear(message),
    read: (move) => layout?.playTyped(move),
    refused: (why) => layout?.coach.warn(why),
    failed: (why) => fail(sentence(why)),
  });
  signal.addEventListener('abort', () => session.close());

  /** @param {string} why */
  function fail(why) {
    if (!signal.aborted) showTrouble(stage, why);
    ended.abort();
  }

  /** @param {string} seat its token */
  function sitWith(seat) {
    if (signal.aborted) return;
    ended.abort();
    stayIn(id, seat);
    void gameScreen(stage, transport, id);
  }

  /**
   * The token is kept before it is sent, and used again, so that asking twice takes one seat.
   * @param {string} name @param {Color} color
   */
  async function join(name, color) {
    const secret = account[0] ?? stored()[0] ?? randomText();
    keepTicket(id, secret);
    await transport.join(id, name, color, secret);
    sitWith(secret);
  }

  /** @param {View} view */
  async function begin(view) {
    if (view.you.length > 0) {
      keepTicket(id, token, view.you);
      if (view.next_game) carryOver(id, view.next_game);
    }
    if (linkToken) stayIn(id, token);
    const viewpoint = view.you.length === 0 || view.you.includes('white') ? 'white' : view.you[0];
    const geometry = await loadGeometry(view.variant, viewpoint);
    if (signal.aborted) return;
    layout = new Layout(
      { root: stage.root, signal },
      { transport, session, id, token, join, sitWith, company },
      geometry,
      viewpoint,
    );
    layout.show();
    announce(sentence(headline(session.view ?? view)));
    const others = colorsAt(id).filter((color) => !view.you.includes(color));
    if (linkToken && view.you.length === 0)
      layout.coach.warn('that link holds no seat in this game, so you are watching');
    else if (linkToken && linkToken !== token)
      layout.coach.warn('that link holds no seat in this game, so you keep your own');
    else if (others.length > 0)
      layout.coach.say(`This browser also holds the seat of ${joined(others.map(capitalise))}.`);
  }

  /** @param {View} view @param {View} previous @param {PlyView[]} fresh */
  function update(view, previous, fresh) {
    layout?.show();
    const wasTakenBack = view.ply - fresh.length < previous.ply;
    if (view.fen !== previous.fen || view.status !== previous.status)
      layout?.mover.advance(wasTakenBack);
    report(view, previous, fresh, wasTakenBack);
    if (view.next_game && view.you.length > 0 && !previous.next_game) {
      carryOver(id, view.next_game);
      location.hash = gameRoute(view.next_game);
      stayIn(view.next_game, token);
    }
  }
}

/**
 * Tells the ear what has happened.
 * @param {View} view
 * @param {View} previous
 * @param {PlyView[]} fresh
 * @param {boolean} wasTakenBack
 */
function report(view, previous, fresh, wasTakenBack) {
  const isNew = (/** @type {string} */ kind) =>
    !previous.offers.some(({ offer }) => offer === kind);
  const asked = view.offers.filter((offer) => offer.yours_to_answer && isNew(offer.offer));
  const hasTurned = view.status !== previous.status;
  const standing = (/** @type {View} */ of) => [
    ...of.seats.map((seat) => describeFate(of, seat)),
    describeDecline(of),
  ];
  const befallen = standing(view).filter((text) => text && !standing(previous).includes(text));
  const news = [
    wasTakenBack && 'Taken back.',
    ...fresh.slice(-3).map(describePly),
    ...befallen,
    ...asked.map(describeOffer),
    (hasTurned || (view.can.move && view.fen !== previous.fen)) && sentence(headline(view)),
  ].filter(Boolean);
  if (news.length > 0) announce(news.join(' '));
  if (hasTurned || asked.length > 0 || befallen.length > 0) sound('notice');
}
