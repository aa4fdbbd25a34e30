// The tables on the home screen: my games, open seats and live games.
import { picture } from '../board/picture.js';
import { capitalise, h, redraw } from '../dom.js';
import { count, describeClock } from '../game/words.js';
import { gameRoute } from '../router.js';
import { ticketFor, tickets } from '../storage.js';
import { VARIANTS } from '../variants.js';

/** @import { Color, GameSummary } from '../protocol.js' */

const REFRESH_MS = 5000;
const MOST_ASKED = 50;
const MOST_FINISHED = 6;

/** @param {GameSummary} game */
const isMyTurn = (game) =>
  game.status === 'playing' && ticketFor(game.id).colors.includes(game.turn);

/** @param {GameSummary} game */
const isOver = (game) => game.status === 'finished' || game.status === 'aborted';

/**
 * The lists, and a short cut to the game that waits for me. They stay up to date until `signal`.
 * @param {import('../transport/types.js').Transport} transport
 * @param {AbortSignal} signal
 */
export function gameLists(transport, signal) {
  const [lists, resume] = [h('div', { class: 'lists' }), h('p', { class: 'resume' })];
  async function refresh() {
    const ids = tickets()
      .slice(0, MOST_ASKED)
      .map((ticket) => ticket.id);
    const [known, lobby] = await Promise.all([transport.summaries(ids), transport.lobby()]);
    const going = known.filter((game) => !isOver(game));
    const mine = [
      ...going.filter(isMyTurn),
      ...going.filter((game) => !isMyTurn(game)),
      ...known.filter((game) => game.status === 'finished').slice(0, MOST_FINISHED),
    ];
    const others = (/** @type {GameSummary[]} */ games) =>
      games.filter((game) => !ids.includes(game.id));
    const groups = {
      'My games': mine,
      'Open seats': others(lobby.open),
      'Live games': others(lobby.live),
    };
    const sections = await Promise.all(
      Object.entries(groups).map(([title, games]) => section(title, games)),
    );
    const state = Object.values(groups).map((games) =>
      games.map((game) => [game.id, game.ply, game.status, game.seats.map((seat) => seat.name)]),
    );
    redraw(lists, state, () => sections);
    const waiting = mine.filter(isMyTurn).length;
    redraw(
      resume,
      state,
      () =>
        waiting > 0 &&
        h('a', { href: gameRoute(mine[0].id) }, `It is your turn in ${count(waiting, 'game')}`),
    );
    if (!signal.aborted)
      document.title = waiting > 0 ? `(${waiting}) Your turn · vorchess` : 'vorchess';
  }
  // After a failure the old lists stay, and the next round tries again.
  const attempt = () => void refresh().catch(() => undefined);
  const timer = setInterval(attempt, REFRESH_MS);
  if (signal.aborted) clearInterval(timer);
  signal.addEventListener('abort', () => clearInterval(timer));
  attempt();
  return { lists, resume };
}

/** @param {string} title @param {GameSummary[]} games */
async function section(title, games) {
  const cards = await Promise.all(games.map(card));
  return (
    games.length > 0 &&
    h('section', { 'aria-label': title }, h('h2', {}, title), h('ul', { class: 'tables' }, cards))
  );
}

/** @param {GameSummary} game */
async function card(game) {
  const [viewpoint] = /** @type {Color[]} */ (ticketFor(game.id).colors);
  const names = game.seats
    .flatMap((seat) => (seat.name === null ? [] : [' v ', h('bdi', {}, seat.name)]))
    .slice(1);
  const state =
    game.status === 'waiting'
      ? 'A seat is free'
      : isMyTurn(game)
        ? 'Your turn'
        : `${capitalise(game.turn)} to move`;
  const text = h(
    'div',
    {},
    h('p', { class: 'players' }, names),
    h(
      'p',
      { class: 'muted small' },
      `${VARIANTS[game.variant].name} · ${describeClock(game.clock)}`,
    ),
    h('p', { class: 'badge' }, game.outcome_text ?? state),
  );
  const link = { class: isMyTurn(game) ? 'card mine' : 'card', href: gameRoute(game.id) };
  return h('li', {}, h('a', link, await picture(game.variant, game, viewpoint), text));
}
