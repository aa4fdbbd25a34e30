// Sentences about a tournament.
import { VARIANTS } from '../variants.js';
import { count, describeClock } from '../words.js';

/** @import { FormatId, PairingResult, ReasonId, ScoringId, TournamentView } from '../protocol.js' */

/** @type {Record<FormatId, string>} */
export const FORMATS = {
  swiss: 'Swiss',
  'round-robin': 'Round robin',
  'double-round-robin': 'Double round robin',
};

/** @type {Record<ScoringId, string>} */
export const SCORINGS = { '2-1-0': '2 / 1 / 0', '1-0.5-0': '1 / ½ / 0' };

/** @type {Partial<Record<ReasonId, string>>} */
const MANNERS = { vortex: 'in the Vortex', time: 'on time' };

/** @param {TournamentView} view */
export const titleOf = (view) => view.title || `${VARIANTS[view.variant].name} tournament`;

/** @param {TournamentView} view */
export const describeTerms = (view) =>
  [
    VARIANTS[view.variant].name,
    FORMATS[view.format],
    `Scored ${SCORINGS[view.scoring].replaceAll(' ', '')}`,
    view.online ? describeClock(view.clock) : 'On real boards',
  ].join(' · ');

/** @param {TournamentView} view */
export const present = (view) => view.players.filter((player) => !player.withdrawn);

/** @param {TournamentView} view */
export const hasRoundLeft = (view) => view.rounds.length < (view.total_rounds ?? Infinity);

/** The first result that an earlier round lacks, if any. @param {TournamentView} view */
export function describeGap({ rounds }) {
  for (const { round, tables } of rounds.slice(0, -1)) {
    const open = tables.find((table) => !table.result);
    if (open) return `Round ${round} still needs a result at table ${open.table}`;
  }
  return undefined;
}

/** @param {TournamentView} view */
export function describeStage(view) {
  const { stage, rounds, total_rounds, standings } = view;
  const round = `Round ${rounds.length} of ${total_rounds}`;
  if (stage === 'gathering') return 'Not started yet';
  if (stage === 'between-rounds') return `${round} is over`;
  if (stage === 'playing') {
    const open = rounds.at(-1)?.tables.filter((table) => !table.result) ?? [];
    const gap = open.length === 0 && describeGap(view);
    return gap || `${round}: ${count(open.length, 'game')} to finish`;
  }
  const first = standings.filter((line) => line.rank === 1).map((line) => line.name);
  if (first.length === 1) return `${first[0]} wins the tournament`;
  const who =
    first.length > 3 ? `${first.length} players` : new Intl.ListFormat('en-GB').format(first);
  return `${who} share first place`;
}

/** @param {PairingResult} result */
export function describeResult({ winner, reason }) {
  if (winner === null) return reason === 'forfeit' ? 'Nobody came' : 'Draw';
  return `Won ${mannerOf(reason)}`;
}

/** Such as `on time`. @param {ReasonId} reason */
export const mannerOf = (reason) => MANNERS[reason] ?? `by ${reason}`;

/** @param {number} ms */
export function describeWait(ms) {
  const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });
  const [unit, length] = units.find(([, each]) => ms % each === 0) ?? ['second', 1000];
  return count(Math.floor(ms / length), unit);
}
