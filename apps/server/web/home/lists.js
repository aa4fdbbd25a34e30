// The tables on the home screen: my games, open seats and live games.
import { picture } from '../board/picture.js';
import { capitalise, h, messageOf, redraw, sleep } from '../dom.js';
import { gameRoute } from '../router.js';
import { describeHouse } from '../rulebook/book.js';
import { colorsAt } from '../tickets.js';
import { VARIANTS } from '../variants.js';
import { count, describeClock } from '../words.js';
import { isOver, myGames } from './my-games.js';

/** @import { GameSummary, Lobby } from '../protocol.js' */

const REFRESH_MS = 5000;
/** On a busy site, news comes faster than the lists should be fetched. */
const GATHER_MS = 500;
const MOST_FINISHED = 6;

/**
 * My games as last heard of. They outlive the screen, to be shown while the host does not answer.
 * @type {GameSummary[]}
 */
let known = [];

/** @param {GameSummary} game */
const isMyTurn = (game) => game.status === 'playing' && colorsAt(game.id).includes(game.turn);

/**
 * The lists, a short cut to the game that waits for me, and a line that says when they are out of
 * date. They are refreshed until `signal`.
 * @param {import('../transport/types.js').Transport} transport
 * @param {AbortSignal} signal
 */
export function gameLists(transport, signal) {
  const [lists, resume] = [h('div', { class: 'lists' }), h('p', { class: 'resume' })];
  const trouble = h('p', { class: 'problem card', role: 'alert' });
  const fetchMine = myGames(transport);

  /** @param {Pick<Lobby, 'open' | 'live'>} lobby */
  async function show({ open, live }) {
    const going = known.filter((game) => !isOver(game));
    const finished = known.filter((game) => game.status === 'finished' && !game.rematch_offered);
    const mine = [
      ...going.filter(isMyTurn),
      ...going.filter((game) => !isMyTurn(game)),
      ...known.filter((game) => game.rematch_offered),
      ...finished.slice(0, MOST_FINISHED),
    ];
    const others = (/** @type {GameSummary[]} */ games) =>
      games.filter((game) => colorsAt(game.id).length === 0);
    const groups = { 'My games': mine, 'Open seats': others(open), 'Live games': others(live) };
    const sections = await Promise.all(
      Object.entries(groups).map(([title, games]) => section(title, games)),
    );
    const state = Object.values(groups).map((games) =>
      games.map((game) => [game.id, game.ply, badge(game), game.seats.map((seat) => seat.name)]),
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

  async function refresh() {
    let why = '';
    const note = (/** @type {unknown} */ error) => void (why ||= messageOf(error));
    const [mine, lobby] = await Promise.all([
      fetchMine().catch(note),
      transport.lobby().catch(note),
    ]);
    known = mine ?? known;
    await show(lobby ?? { open: [], live: [] }).catch(note);
    redraw(trouble, why, () => why && `${why} Your seats are kept, and the page keeps trying.`);
  }

  let refreshSoon = () => {};
  async function follow() {
    while (!signal.aborted) {
      const asked = new Promise((resolve) => (refreshSoon = () => resolve(undefined)));
      await refresh();
      await Promise.race([sleep(REFRESH_MS), asked.then(() => sleep(GATHER_MS))]);
    }
  }
  void follow();
  return { lists, resume, trouble, refreshSoon: () => refreshSoon() };
}

/** @param {GameSummary} game */
function badge(game) {
  if (game.rematch_offered) return 'A rematch is offered';
  if (game.outcome_text) return game.outcome_text;
  if (game.status === 'waiting') return 'A seat is free';
  return isMyTurn(game) ? 'Your turn' : `${capitalise(game.turn)} to move`;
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
  const [viewpoint] = colorsAt(game.id);
  const names = game.seats
    .flatMap((seat) => (seat.name === null ? [] : [' v ', h('bdi', {}, seat.name)]))
    .slice(1);
  const text = h(
    'div',
    {},
    h('p', { class: 'players' }, names),
    h(
      'p',
      { class: 'muted small' },
      `${VARIANTS[game.variant].name} · ${describeClock(game.clock)}`,
      game.rated && ' · Rated',
    ),
    game.house.length > 0 && h('p', { class: 'house-names small' }, describeHouse(game)),
    h('p', { class: 'badge' }, badge(game)),
  );
  const link = { class: isMyTurn(game) ? 'card mine' : 'card', href: gameRoute(game.id) };
  return h('li', {}, h('a', link, await picture(game.variant, game, viewpoint), text));
}
