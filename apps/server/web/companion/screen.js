// The companion for a real board: the table, and the clock that fills the screen.
import { confirm } from '../dialog.js';
import { fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { openSetup } from '../setup.js';
import { bindKeys } from '../shortcuts.js';
import { VARIANTS } from '../variants.js';
import { joined } from '../words.js';
import { keepAwake } from '../wake-lock.js';
import { TABLE_ROUTE, changeEvening, followOtherTabs, readEvening } from './evening.js';
import { Faces } from './faces.js';
import { gameForm } from './form.js';
import { askResult } from './result.js';
import { scoreCard } from './score.js';
import { blankSheet, showSheet } from './sheet.js';

/** @import { Stage } from '../router.js' */
/** @import { Transport } from '../transport/types.js' */
/** @import { TableGame } from './evening.js' */

const GAME_ROUTE = `${TABLE_ROUTE}/game`;

/** @param {Stage} stage @param {Transport} transport */
export async function tableScreen({ root, signal }, transport) {
  /** @param {TableGame} game @param {boolean} isRecorded */
  async function begin(game, isRecorded) {
    const pgn = isRecorded ? await blankSheet(transport, game) : undefined;
    changeEvening((evening) => (evening.game ??= { ...game, pgn }));
    location.hash = GAME_ROUTE;
  }

  async function abandon() {
    const question = { title: 'Abandon this game?', text: 'It will not count.' };
    if (await confirm(question, 'Abandon')) changeEvening((evening) => delete evening.game);
    show();
  }

  /** @param {TableGame} game */
  const inHand = ({ variant, seats }) => [
    h('h2', {}, 'A game is in hand'),
    h('p', {}, `${joined(seats.map(({ name }) => name))} play ${VARIANTS[variant].name}.`),
    h('a', { class: 'button primary big', href: GAME_ROUTE }, 'Back to the game'),
    h(
      'div',
      { class: 'choices' },
      h('button', { onclick: () => askResult() }, 'Enter the result'),
      h('button', { onclick: abandon }, 'Abandon'),
    ),
  ];

  const playComputer = () =>
    openSetup(transport, readEvening().variant, 'computer', undefined, { isRealBoard: true });
  const more = h(
    'section',
    { class: 'card sheet', 'aria-label': 'More' },
    h('a', { class: 'button', href: '#/referee' }, icon('help'), 'Ask the referee'),
    h('p', { class: 'muted small' }, 'Put the men that matter on a board, then press Referee.'),
    h('button', { onclick: playComputer }, icon('computer'), 'Play the computer'),
    h(
      'p',
      { class: 'muted small' },
      'On your own board: its moves are shown large, and can be spoken.',
    ),
  );

  function show() {
    const evening = readEvening();
    const { game, results } = evening;
    const focused = document.activeElement?.id;
    fill(
      root,
      h('h1', {}, 'At a real board'),
      h(
        'div',
        { class: 'cards' },
        h(
          'section',
          { class: 'card sheet', 'aria-label': 'Game' },
          game ? inHand(game) : gameForm(evening, show, begin),
        ),
        h('div', { class: 'cards' }, results.length > 0 && scoreCard(results, show), more),
      ),
    );
    if (focused) document.getElementById(focused)?.focus();
  }

  document.title = 'At a real board · vorchess';
  root.className = 'sheets';
  followOtherTabs(show, signal);
  show();
}

/** The game in hand. @param {Stage} stage @param {Transport} transport */
export async function tableGameScreen(stage, transport) {
  const { root, signal } = stage;
  const { game } = readEvening();
  if (!game) return location.replace(TABLE_ROUTE);
  followOtherTabs(() => readEvening().game || location.replace(TABLE_ROUTE), signal);
  keepAwake(signal);
  if (game.pgn) return showSheet(stage, transport, game);

  const faces = new Faces(game.seats, signal);
  followOtherTabs(() => faces.show(), signal);
  bindKeys(signal, { ' ': () => faces.press(), p: () => faces.toggle() });
  document.title = 'Clock · vorchess';
  root.className = 'table-clock';
  fill(root, h('h1', { class: 'unseen' }, 'Clock'), faces.element);
}
