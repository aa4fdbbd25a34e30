// Finding out how this browser's games stand.
import { carryOver, colorsAt, noteSeat, noteSettled, seatsAt, tickets } from '../tickets.js';

/** @import { GameSummary } from '../protocol.js' */

/** So many of the games last visited are asked about even when they are settled. */
const MOST_RECENT = 50;

/** @param {GameSummary} game */
export const isOver = (game) => game.status === 'finished' || game.status === 'aborted';

/**
 * Gives a function that fetches the games in which this browser has a seat, the last visited first:
 * every unfinished one, the rematches agreed meanwhile, and the latest of the rest.
 * @param {import('../transport/types.js').Transport} transport
 */
export function myGames(transport) {
  /** The tokens found to hold nothing, each with the seats that were taken at the time. */
  const seatless = new Set();

  /** @param {GameSummary} game */
  async function learnColors({ id, seats }) {
    for (const { token } of seatsAt(id).filter(({ colors }) => colors.length === 0)) {
      const question = JSON.stringify([id, token, seats.map((seat) => seat.name)]);
      if (seatless.has(question)) continue;
      const colors = await transport.seats(id, token);
      if (colors.length > 0) noteSeat(id, token, colors);
      else seatless.add(question);
    }
  }

  /** @param {string[]} ids @returns {Promise<GameSummary[]>} */
  async function withRematches(ids) {
    const games = await transport.summaries(ids);
    const rematches = [];
    for (const game of games) {
      await learnColors(game);
      const { id, next_game: next } = game;
      if (next && colorsAt(id).length > 0 && carryOver(id, next) && !ids.includes(next))
        rematches.push(next);
      noteSettled(id, isOver(game) && !game.rematch_offered);
    }
    return rematches.length > 0 ? [...(await withRematches(rematches)), ...games] : games;
  }

  return async () => {
    await transport.community?.fetchTickets();
    const asked = tickets().filter((ticket, index) => index < MOST_RECENT || !ticket.isSettled);
    const games = await withRematches(asked.map((ticket) => ticket.id));
    return games.filter((game) => colorsAt(game.id).length > 0);
  };
}
