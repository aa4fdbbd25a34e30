// The strip at the foot of every screen, while one is seeking or has a challenge.
import { button, problemLine } from '../community/forms.js';
import { fill, h, redraw } from '../dom.js';
import { openSetup } from '../setup.js';
import { remember } from '../storage.js';
import { VARIANTS } from '../variants.js';
import { wakeSwitch } from '../wake-lock.js';
import { describeClock, joined } from '../words.js';
import { challengeRows } from './challenges.js';
import { leftGameRow } from './left-game.js';
import { lobby } from './link.js';
import { allowComputer, hasThirdSeat } from './pairing.js';
import { isSameGame, onSeek, seek, setSeek, termsOf } from './seek.js';

/** `VorChess 5+3, 10+5 and Chess 3+2` */
function describeWishes() {
  const variants = [...new Set(seek.wishes.map((wish) => wish.variant))];
  const paces = (/** @type {string} */ variant) =>
    seek.wishes.filter((wish) => wish.variant === variant).map((wish) => describeClock(wish.clock));
  return joined(variants.map((id) => `${VARIANTS[id].name} ${paces(id).join(', ')}`));
}

/** Whether someone else waits at a table of three for which this person has not allowed a computer. */
const lacksThird = () =>
  seek.wishes.some(
    (mine) =>
      hasThirdSeat(mine) &&
      !mine.computer &&
      lobby.room?.seeks.some((it) => it.seeker !== seek.me && isSameGame(termsOf(it.wish), mine)),
  );

/** @param {import('../transport/types.js').Transport} transport */
function seekRow(transport) {
  const [{ variant }] = seek.wishes;
  const takeComputer = () => {
    remember('third-seat', true);
    allowComputer(true);
  };
  const pastimes = [
    h('a', { class: 'button pastime', href: '#/puzzles' }, 'Solve puzzles'),
    button('Warm up against the computer', () => openSetup(transport, variant, 'computer'), {
      class: 'pastime',
    }),
  ];
  const isRated = seek.wishes.every((wish) => wish.rated);
  const state = lacksThird() ? 'Two of three are here' : 'Looking for a game';
  return h(
    'li',
    { class: 'seeking' },
    h(
      'div',
      {},
      h('p', {}, h('strong', {}, seek.me ? state : 'Reconnecting…')),
      h('p', { class: 'muted small' }, describeWishes(), isRated && ' · Rated'),
    ),
    h(
      'div',
      { class: 'buttons' },
      lacksThird() ? button('Add a computer', takeComputer, { class: 'primary' }) : pastimes,
      button('Stop looking', () => setSeek([])),
    ),
  );
}

/** @param {import('../transport/types.js').Transport} transport */
export function mountTray(transport) {
  const [seeking, problem] = [h('ul', { class: 'rows' }), problemLine()];
  const challenges = challengeRows('tray');
  const tray = h('aside', { id: 'tray', 'aria-label': 'Seeks and challenges' });
  const stayAwake = wakeSwitch(new AbortController().signal);
  const dismiss = button('Dismiss', () => setSeek(seek.wishes), { class: 'quiet' });
  const refusal = h('div', { class: 'row' }, problem, dismiss);

  function show() {
    const isSeeking = seek.wishes.length > 0;
    redraw(seeking, [seek.wishes, seek.me, lacksThird()], () => isSeeking && seekRow(transport));
    redraw(problem, seek.problem, () => seek.problem);
    refusal.hidden = !seek.problem;
    stayAwake(isSeeking);
  }

  document.body.append(fill(tray, leftGameRow, challenges, refusal, seeking));
  // Boards size themselves to the window, so they must know how much of it is taken.
  new ResizeObserver(() =>
    document.documentElement.style.setProperty('--tray-height', `${tray.offsetHeight}px`),
  ).observe(tray);
  onSeek(show);
  show();
}
