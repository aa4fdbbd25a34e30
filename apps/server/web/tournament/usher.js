// Takes a player to their game when a round starts, from whatever screen they are waiting on.
import { callTo } from '../lobby/call.js';
import { noteTournamentOf, passFor, tournamentOf } from '../passes.js';
import { primeSound } from '../play/sounds.js';
import { keepTicket, seatsAt } from '../tickets.js';
import { wakeSwitch } from '../wake-lock.js';
import { watch } from './host.js';
import { isAwaited } from './player.js';

let duty = { id: '', token: '', end: new AbortController() };

/** A tab serves the last tournament that it showed, or showed a game of. */
export function startUsher() {
  function reconsider() {
    const [, screen, id, rest] = location.hash.split('/');
    // The projector's tab stays put, even in the browser of an organiser who plays.
    if (screen === 'tournament' && id) usher(rest === 'projector' ? '' : id);
    else if (screen === 'game' && tournamentOf(id)) usher(tournamentOf(id));
  }
  addEventListener('hashchange', reconsider);
  reconsider();
}

/** @param {string} id the tournament to serve, if this browser plays in it */
export function usher(id) {
  const token = passFor(id).player;
  if (duty.id === id && duty.token === token) return;
  duty.end.abort();
  duty = { id, token, end: new AbortController() };
  if (!token) return;
  /** @type {string | null | undefined} */
  let known;
  const stayAwake = wakeSwitch(duty.end.signal);
  watch(id, token, duty.end.signal, {
    view(view) {
      const {
        your_game: game,
        lent_seats: [lent],
      } = view;
      stayAwake(isAwaited(view));
      if (isAwaited(view)) void primeSound();
      const isFirstView = known === undefined;
      const isNews = game !== known;
      known = game;
      if (!game || !isNews) return;
      const seat = lent?.token ?? token;
      const hasBeenThere = seatsAt(game).some(
        (each) => each.token === seat && each.colors.length > 0,
      );
      if (!hasBeenThere) keepTicket(game, seat);
      noteTournamentOf(game, id);
      // Whoever left their game to look at the standings may reload them in peace.
      if (isFirstView && hasBeenThere) return;
      callTo(game);
    },
  });
}
