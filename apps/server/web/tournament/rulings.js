// How a game that is over counts in its tournament, which is not always how it ended.
import { capitalise } from '../dom.js';
import { noteTournamentOf, passFor, tournamentOf } from '../passes.js';
import { findTournament, watch } from './host.js';
import { mannerOf } from './words.js';

/** @import { PairingView, View } from '../protocol.js' */

/** @param {View} game @param {PairingView | undefined} table @returns {View} */
function asCounted(game, table) {
  if (!table) {
    const text = game.outcome
      ? 'The organiser has cleared this result'
      : 'The organiser has called this game off';
    return { ...game, outcome: null, outcome_text: text };
  }
  if (!table.result) return game;
  const { reason } = table.result;
  const winner = table.seats.find(({ name }) => name === table.result?.winner)?.color ?? null;
  if (game.outcome?.winner === winner && game.outcome.reason === reason) return game;
  const points = Object.fromEntries(table.seats.map((seat) => [seat.color, seat.points ?? 0]));
  const withoutWinner =
    reason === 'forfeit' ? 'Nobody came, so nobody scores' : 'The organiser has ruled a draw';
  const text = winner
    ? `The organiser has ruled that ${capitalise(winner)} wins ${mannerOf(reason)}`
    : withoutWinner;
  return { ...game, outcome: { winner, reason, points }, outcome_text: text };
}

/** @type {NonNullable<import('../transport/types.js').Transport['followRulings']>} */
export async function followRulings(game, signal, heard) {
  const id = tournamentOf(game) || (await findTournament(game)).tournament;
  if (!id) return;
  noteTournamentOf(game, id);
  watch(id, passFor(id).player, signal, {
    view({ rounds }) {
      const table = rounds.flatMap((round) => round.tables).find((each) => each.game === game);
      heard((view) => asCounted(view, table));
    },
  });
}
