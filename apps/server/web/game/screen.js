// The game screen: finds this browser's seat, follows the game, and reacts to what happens in it.
import { loadGeometry } from '../board/art.js';
import { announce, fill, h, messageOf, sentence } from '../dom.js';
import { gameRoute, showTrouble } from '../router.js';
import { keepTicket, ticketFor } from '../storage.js';
import { Layout } from './layout.js';
import { describeOffer } from './notices.js';
import { Session } from './session.js';
import { sound } from './sounds.js';
import { describePly, headline } from './words.js';

/** @import { Color, PlyView, View } from '../protocol.js' */

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 * @param {string} id
 * @param {string} [linkToken] the seat that a private link brings
 */
export async function gameScreen(stage, transport, id, linkToken) {
  const token = linkToken ?? ticketFor(id).token;
  // Joining starts the screen again, as a player.
  const joined = new AbortController();
  const signal = AbortSignal.any([stage.signal, joined.signal]);
  /** @type {Layout | undefined} */
  let layout;

  const session = new Session(transport, id, token, {
    view(view, previous, fresh) {
      if (!previous) return void begin(view).catch((error) => fail(messageOf(error)));
      layout?.show();
      const wasTakenBack = view.ply - fresh.length < previous.ply;
      if (view.fen !== previous.fen || view.status !== previous.status)
        layout?.mover.advance(wasTakenBack);
      report(view, previous, fresh, wasTakenBack);
      if (view.next_game && view.you.length > 0 && !previous.next_game) {
        keepTicket(view.next_game, token);
        location.hash = gameRoute(view.next_game);
      }
    },
    change() {
      if (!session.view)
        fill(
          stage.root,
          h('p', { class: 'trouble', role: 'alert' }, 'No connection yet. Trying again…'),
        );
      layout?.show();
    },
    read: (move) => layout?.playTyped(move),
    refused: (why) => layout?.coach.warn(why),
    failed: (why) => fail(sentence(why)),
  });
  signal.addEventListener('abort', () => session.close());

  /** @param {string} why */
  function fail(why) {
    if (!signal.aborted) showTrouble(stage, why);
    joined.abort();
  }

  /** @param {string} name @param {Color} color */
  async function join(name, color) {
    keepTicket(id, await transport.join(id, name, color), [color]);
    if (signal.aborted) return;
    joined.abort();
    await gameScreen(stage, transport, id);
  }

  /** @param {View} view */
  async function begin(view) {
    if (view.you.length > 0) {
      keepTicket(id, token, view.you);
      if (view.next_game && !ticketFor(view.next_game).token) keepTicket(view.next_game, token);
    }
    // The address bar is what people copy to share a game, so the token must not stay in it.
    if (linkToken) history.replaceState(null, '', gameRoute(id));
    const viewpoint = view.you.length === 0 || view.you.includes('white') ? 'white' : view.you[0];
    const geometry = await loadGeometry(view.variant, viewpoint);
    if (signal.aborted) return;
    layout = new Layout(
      { root: stage.root, signal },
      { transport, session, id, token, join },
      geometry,
      viewpoint,
    );
    layout.show();
    announce(sentence(headline(session.view ?? view)));
    if (linkToken && view.you.length === 0)
      layout.coach.warn('that link holds no seat in this game, so you are watching');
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
  const news = [
    wasTakenBack && 'Taken back.',
    ...fresh.slice(-3).map(describePly),
    ...asked.map(describeOffer),
    (hasTurned || (view.can.move && view.fen !== previous.fen)) && sentence(headline(view)),
  ].filter(Boolean);
  if (news.length > 0) announce(news.join(' '));
  if (hasTurned || asked.length > 0) sound('notice');
}
