// A tournament for the whole room to read: nothing private, and nobody needed at the keyboard.
import { fill, h, set } from '../dom.js';
import { describeHouse } from '../rulebook/book.js';
import { tournamentRoute } from '../tournament-links.js';
import { server } from '../transport/server.js';
import { canKeepAwake, keepAwake } from '../wake-lock.js';
import { count } from '../words.js';
import { button, refresh } from './controls.js';
import { follow } from './follow.js';
import { pairingList } from './pairings.js';
import { abbreviations, standingsTable } from './standings.js';
import { describeStage, describeTerms, present, titleOf } from './words.js';

const PAGE_TURN_MS = 8000;
/** Sizes of type, largest first. Below the last, the back of the room could not read it. */
const SCALES = [1.5, 1.35, 1.2, 1.1, 1, 0.9];

/** @param {string} label */
function pane(label) {
  const title = h('h2', {}, label);
  const body = h('div', { class: 'pane', role: 'region', 'aria-label': label, tabindex: 0 });
  return { title, body, card: h('div', { class: 'card' }, title, body) };
}

/**
 * Gives a list the largest type at which all of it shows, with each name on one line if it can be.
 * A name is never cut short.
 * @param {HTMLElement} list
 */
function fit(list) {
  for (const wraps of [false, true]) {
    list.classList.toggle('wraps', wraps);
    for (const scale of SCALES) {
      list.style.fontSize = `${scale}em`;
      const names = [...list.querySelectorAll('.sides bdi')];
      const isWhole = [list, ...names].every((each) => each.scrollWidth <= each.clientWidth);
      if (isWhole && list.scrollHeight <= list.clientHeight) return;
    }
  }
}

/** Shows the next screenful of a long list, with a row or two of overlap. @param {Element} list */
function turnPage(list) {
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
  list.scrollTo(0, isAtEnd ? 0 : list.scrollTop + list.clientHeight * 0.8);
}

/** @param {AbortSignal} signal @param {Element[]} lists @returns the button that pauses it */
function turnPages(signal, lists) {
  let isPaused = false;
  const timer = setInterval(() => isPaused || lists.forEach(turnPage), PAGE_TURN_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  const toggle = () => set(pause, { 'aria-pressed': String((isPaused = !isPaused)) });
  /** @type {HTMLButtonElement} */
  const pause = button('Hold long lists still', toggle, {
    class: 'quiet',
    'aria-pressed': 'false',
  });
  return pause;
}

/** @param {import('../router.js').Stage} stage @param {string} id */
export async function projectorScreen(stage, id) {
  const { root, signal } = stage;
  const { url, qr, isLocal } = await server.share(tournamentRoute(id));
  if (signal.aborted) return;
  keepAwake(signal);
  const heading = h('header');
  const [players, pairings, standings] = ['Players', 'Pairings', 'Standings'].map(pane);
  const lists = [players.body, pairings.body, standings.body];
  const key = h('p', { class: 'key muted' });
  standings.card.append(key);
  addEventListener('resize', () => lists.forEach(fit), { signal });
  const code = () => qr && h('img', { class: 'qr', src: qr, alt: 'The link as a QR code' });
  const invitation = h('div', { class: 'card welcome' });
  const fullScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  const footer = h(
    'footer',
    {},
    h('a', { href: tournamentRoute(id) }, 'Back to the tournament'),
    !canKeepAwake() && h('span', { class: 'muted' }, 'Turn this computer’s screen saver off.'),
    turnPages(signal, lists),
    document.fullscreenEnabled && button('Full screen', fullScreen, { class: 'quiet' }),
  );

  follow(stage, id, [], (view) => {
    const round = view.rounds.at(-1);
    const names = present(view).map(({ name }) => name);
    if (!heading.isConnected) {
      key.textContent = abbreviations(view);
      document.title = `${titleOf(view)} · Projector`;
      fill(
        root,
        heading,
        h('div', { class: 'panes' }, invitation, players.card, pairings.card, standings.card),
        footer,
      );
    }
    root.className = 'projector';
    refresh(heading, describeStage(view), () => [
      h(
        'div',
        {},
        h('h1', {}, h('bdi', {}, titleOf(view))),
        h(
          'p',
          { class: 'muted' },
          [describeTerms(view), describeHouse(view)].filter(Boolean).join(' · '),
        ),
      ),
      round && h('p', { class: 'progress' }, describeStage(view)),
      round && code(),
    ]);
    refresh(
      invitation,
      [!round, view.entries_open],
      () =>
        !round &&
        !isLocal && [
          h('h2', {}, view.entries_open ? 'Join on your phone' : 'Follow on your phone'),
          code(),
          h('p', {}, url),
        ],
    );
    players.title.textContent = count(names.length, 'player');
    refresh(players.body, names, () =>
      h(
        'ul',
        { class: 'entrants' },
        names.map((name) => h('li', {}, h('bdi', {}, name))),
      ),
    );
    const title = `Round ${round?.round}`;
    if (pairings.title.textContent !== title) pairings.body.scrollTo(0, 0);
    pairings.title.textContent = title;
    refresh(pairings.body, [round], () => round && pairingList(round, null, () => []));
    standings.title.textContent = view.stage === 'finished' ? 'Final standings' : 'Standings';
    refresh(standings.body, [view.standings, view.stage], () => standingsTable(view, false));
    players.card.hidden = round !== undefined;
    pairings.card.hidden = !round || view.stage === 'finished';
    standings.card.hidden = !round;
    lists.forEach(fit);
  });
}
