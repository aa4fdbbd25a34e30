// Handing the games that were played as a guest in this browser to an account.
import * as host from '../community/host.js';
import { recall, remember } from '../storage.js';
import { ACCOUNT_SEAT, seatsAt, tickets } from '../tickets.js';

const MOST_AT_ONCE = 40;

/** @param {string} id */
const wasOffered = (id) => recall(`offered-to-account.${id}`, false);

/** The seats that this browser holds by their own tokens, and has offered to no account yet. */
export const guestGames = () =>
  tickets()
    .filter(({ id }) => !wasOffered(id))
    .flatMap(({ id }) =>
      seatsAt(id)
        .slice(0, 1)
        .filter(({ token, colors }) => token !== ACCOUNT_SEAT && colors.length > 0)
        .map(({ token }) => ({ id, token })),
    );

/** @param {string} token the account's */
export async function keepGuestGames(token) {
  const games = guestGames();
  for (let first = 0; first < games.length; first += MOST_AT_ONCE) {
    const batch = games.slice(first, first + MOST_AT_ONCE);
    await host.keepGames(batch, token);
    for (const { id } of batch) remember(`offered-to-account.${id}`, true);
  }
}
