// Quick pairing on the home screen: a button for each pace, and whom one is willing to meet.
import { attempts, button, problemLine } from '../community/forms.js';
import { accountName, guestName } from '../community/identity.js';
import { h, redraw } from '../dom.js';
import { CLOCKS, tick } from '../fields.js';
import { gameRoute } from '../router.js';
import { rulesOf } from '../rulebook/book.js';
import { randomText, recall, remember } from '../storage.js';
import { ACCOUNT_SEAT, colorsAt, keepTicket } from '../tickets.js';
import { server } from '../transport/server.js';
import { VARIANTS } from '../variants.js';
import { count } from '../words.js';
import { lobby } from './link.js';
import { isSameGame, isSought, onSeek, otherWishes, seek, setSeek, termsOf } from './seek.js';

/** @import { VariantId } from '../protocol.js' */
/** @import { Terms } from './seek.js' */

/** Few, so that the few who wait choose the same ones. They are keys of `CLOCKS`. */
const PACES = ['3+2', '5+3', '10+5', '15+10', '30+20'];
const SLOW_PACE = '3 days a move';

const isRated = () => accountName() !== '' && recall('rated', false);

/** @param {VariantId} variant */
const mayUseComputer = (variant) => rulesOf(variant).players.length > 2 && !isRated();

/** @param {VariantId} variant @param {string} pace @returns {Terms} */
const termsFor = (variant, pace) =>
  termsOf({
    variant,
    clock: CLOCKS[pace],
    rated: isRated(),
    computer: mayUseComputer(variant) && recall('third-seat', false),
  });

/** @param {Terms} terms */
const othersSeeking = (terms) =>
  (lobby.room?.seeks ?? []).filter(
    ({ seeker, player, wish }) =>
      seeker !== seek.me &&
      (!player.bot || recall('bots', false)) &&
      isSameGame({ ...termsOf(wish), ...(wish.any_clock && { clock: terms.clock }) }, terms),
  );

/** @param {Terms} terms */
const openTables = (terms) =>
  (lobby.room?.open ?? []).filter(
    (game) =>
      isSameGame(termsOf(game), terms) &&
      (recall('bots', false) || game.seats.every((seat) => !seat.bot && seat.level === null)),
  );

/** @param {import('../protocol.js').ArchivedGame} game */
const isMine = ({ id, seats }) =>
  colorsAt(id).length > 0 || seats.some((seat) => seat.account === accountName());

/**
 * A slow game needs nobody to be there: this takes a seat that is open, or else opens a table.
 * @param {Terms} terms
 */
async function playSlowly(terms) {
  const tables = openTables(terms);
  const table = tables.find((game) => !isMine(game)) ?? tables[0];
  const free = table?.seats.find((seat) => seat.name === null);
  if (!table) {
    const { variant, clock, rated } = terms;
    const game = { variant, clock, rated, public: true, seats: [{ name: guestName() }] };
    const { id, token } = await server.create(game);
    keepTicket(id, token);
    return void (location.hash = gameRoute(id));
  }
  if (free && !isMine(table)) {
    const secret = accountName() ? ACCOUNT_SEAT : randomText();
    keepTicket(table.id, secret);
    await server.join(table.id, guestName() ?? 'Anonymous', free.color, secret);
  }
  location.hash = gameRoute(table.id);
}

/** @param {AbortSignal} signal */
export function quickPairing(signal) {
  /** @type {VariantId} */
  let variant = 'vorchess';
  const online = h('p', { class: 'muted small online' });
  const [paces, options] = [h('div', { class: 'paces' }), h('div', { class: 'pairing-options' })];
  const problem = problemLine();
  const attempt = attempts(problem);

  /** @param {string} pace */
  function paceButton(pace) {
    const terms = termsFor(variant, pace);
    const isSlow = pace === SLOW_PACE;
    const waiting = isSlow ? openTables(terms).filter((it) => !isMine(it)) : othersSeeking(terms);
    const toggle = () => setSeek([...otherWishes(terms), ...(isSought(terms) ? [] : [terms])]);
    return {
      state: [terms, isSought(terms), waiting.length],
      draw: () =>
        button(
          [
            isSlow ? count(terms.clock?.days ?? 0, 'day') : pace,
            waiting.length > 0 && h('small', {}, ` ${waiting.length} waiting`),
          ],
          isSlow ? () => attempt(() => playSlowly(terms)) : toggle,
          { 'data-key': pace, 'aria-pressed': !isSlow && String(isSought(terms)) },
        ),
    };
  }

  /**
   * A choice that is remembered, and that also holds for the seek that is out.
   * @param {string} label @param {string} key @param {(isOn: boolean) => void} apply
   */
  const option = (label, key, apply) =>
    tick(label, {
      id: `pairing-${key}`,
      checked: recall(key, false),
      onchange({ target }) {
        const { checked } = /** @type {HTMLInputElement} */ (target);
        remember(key, checked);
        if (seek.wishes.length > 0) apply(checked);
        show();
      },
    });

  const drawOptions = () => [
    accountName() !== '' &&
      option('Rated', 'rated', (rated) =>
        setSeek(
          seek.wishes
            .filter((wish) => wish.house.length === 0)
            .map((wish) => ({ ...wish, rated, computer: wish.computer && !rated })),
        ),
      ),
    option('Bots too', 'bots', (bots) => setSeek(seek.wishes, bots)),
    mayUseComputer(variant) && option('A computer may be the third', 'third-seat', allowComputer),
  ];

  function show() {
    const buttons = [...PACES, SLOW_PACE].map(paceButton);
    const state = buttons.map((each) => each.state);
    redraw(paces, state, () => buttons.map((each) => each.draw()));
    const choices = ['rated', 'bots', 'third-seat'].map((key) => recall(key, false));
    redraw(options, [mayUseComputer(variant), choices], drawOptions);
    paces.setAttribute('aria-label', `Pace of ${VARIANTS[variant].name}, in minutes + increment`);
    online.textContent = lobby.room ? `${lobby.room.online} online` : '';
  }

  paces.setAttribute('role', 'group');
  onSeek(show, signal);
  return {
    element: h(
      'section',
      { class: 'quick-pairing', 'aria-label': 'Find an opponent' },
      h('div', { class: 'row' }, h('h2', {}, 'Find an opponent'), online),
      paces,
      options,
      problem,
    ),
    /** @param {VariantId} id */
    choose(id) {
      variant = id;
      show();
    },
  };
}

/** Whether a computer could complete this table. @param {Terms} wish */
export const hasThirdSeat = (wish) => wish.variant === 'vorchess3' && !wish.rated;

/** @param {boolean} computer */
export const allowComputer = (computer) =>
  setSeek(seek.wishes.map((wish) => (hasThirdSeat(wish) ? { ...wish, computer } : wish)));
