// Entering how the game in hand has ended.
import { figure } from '../board/art.js';
import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { choice } from '../fields.js';
import { rulesOf } from '../rulebook/book.js';
import { points } from '../words.js';
import { readClock } from './clock.js';
import { TABLE_ROUTE, changeEvening, noteResult, readEvening } from './evening.js';

/** @import { Color, ReasonId } from '../protocol.js' */

/** @type {Partial<Record<ReasonId, string>>} */
export const WINS = {
  vortex: 'Vortex',
  checkmate: 'Checkmate',
  resignation: 'Resignation',
  time: 'Time',
};

/** @param {{ winner: Color | null, reason: ReasonId }} [known] what the recorded moves say */
export function askResult(known) {
  const { game } = readEvening();
  if (!game) return;
  const { variant, seats, clock } = game;
  const { endings } = rulesOf(variant);
  const state = clock && readClock(clock, Date.now());
  const stillIn = seats.filter((_, index) => !state?.seats[index].isOut);
  const inTime = stillIn.filter((seat) => !state?.hasFallen || seat !== seats[state.turn]);
  const winner = choice('Winner', 'winner', known ? (known.winner ?? '') : inTime[0].color, [
    ...stillIn.map(
      ({ name, color }) =>
        /** @type {[string, Element, Element]} */ ([
          color,
          figure(`${color}-king`),
          h('bdi', {}, name),
        ]),
    ),
    ['', 'A draw'],
  ]);
  const reason = choice(
    'By',
    'reason',
    known?.reason ?? (state?.hasFallen && inTime.length === 1 ? 'time' : ''),
    endings
      .filter((ending) => ending.reason in WINS && ending.decisive)
      .map((ending) => [ending.reason, `${WINS[ending.reason]} (${points(ending.points)})`]),
  );
  const form = h(
    'form',
    {},
    winner,
    reason,
    h('button', { class: 'primary big' }, 'Add to the score'),
  );
  const value = (/** @type {string} */ field) => String(new FormData(form).get(field) ?? '');
  const adapt = () => (reason.hidden = !value('winner'));

  form.addEventListener('change', adapt);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const won = /** @type {Color} */ (value('winner')) || null;
    const [ending] = endings.filter((it) =>
      won ? it.decisive && it.reason === value('reason') : !it.decisive,
    );
    const scores = (/** @type {(typeof seats)[number]} */ seat) =>
      won ? seat.color === won : stillIn.includes(seat);
    const scored = seats.map((seat) => ({ ...seat, points: scores(seat) ? ending.points : 0 }));
    changeEvening((evening) => {
      // A second click, or another tab, may have ended the game already.
      if (!evening.game) return;
      const { pgn } = evening.game;
      noteResult(evening, { variant, seats: scored, winner: won, reason: ending.reason, pgn });
    });
    dialog.close();
    if (location.hash === TABLE_ROUTE) dispatchEvent(new HashChangeEvent('hashchange'));
    else location.replace(TABLE_ROUTE);
  });
  adapt();
  const dialog = openDialog('How did it end?', form);
}
