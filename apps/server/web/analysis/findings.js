// What reviews have found beyond what a PGN holds, kept for the last few games reviewed.
import { h } from '../dom.js';
import { icon } from '../icons.js';
import { WITH_PUZZLES, seriesRoute } from '../learning/parts.js';
import { recall, remember } from '../storage.js';
import { endOfLine } from './desk.js';

/** @import { AnalysisView, Color, MoveReview, ReviewSummary } from '../protocol.js' */
/**
 * @typedef {object} Findings
 * @property {string} game its rules and players
 * @property {string[]} line the plies that have been reviewed
 * @property {MoveReview[]} moves
 * @property {ReviewSummary} summary
 * @property {Color} [seat] the user's
 */

const MOST_KEPT = 12;

/** @param {AnalysisView} view */
export const mainLine = ({ nodes }) => nodes.slice(1, endOfLine(0, nodes) + 1);

/** @param {AnalysisView} view */
const gameOf = ({ variant, house, tags }) => JSON.stringify([variant, house, tags.FEN]);

const kept = () => Object.values(recall('reviews', /** @type {Findings[]} */ ([])));

/** Whether they are about the main line, or how it begins. @param {Findings} findings @param {AnalysisView} view */
export function fits({ game, line }, view) {
  const plies = mainLine(view);
  return game === gameOf(view) && line.every((san, ply) => san === plies[ply]?.san);
}

/** The fullest that fit. @param {AnalysisView} view @returns {Findings | undefined} */
export const findingsFor = (view) =>
  kept()
    .filter((findings) => fits(findings, view))
    .sort((a, b) => b.line.length - a.line.length)[0];

/**
 * @param {AnalysisView} view
 * @param {import('../protocol.js').ReviewView} review
 * @param {Color} [seat]
 * @returns {Findings}
 */
export function keepFindings(view, { reviewed, moves, summary }, seat) {
  const line = mainLine(view).map(({ san }) => san);
  const findings = { game: gameOf(view), line: line.slice(0, reviewed), moves, summary, seat };
  const others = kept().filter((other) => !fits(other, view));
  remember('reviews', [findings, ...others].slice(0, MOST_KEPT));
  return findings;
}

/** The moves worth a second try: a player's mistakes and blunders, or failing those the rest. @param {Findings} findings @param {Color} color */
export function lessonsOf({ moves }, color) {
  const slips = moves.filter((move) => move.color === color && move.slip);
  const grave = slips.filter(({ slip }) => slip !== 'inaccuracy');
  return grave.length > 0 ? grave : slips;
}

/** To puzzles on the themes of a player's mistakes, or else to any. @param {AnalysisView} view @param {Findings} findings @param {Color} color */
export function practiceLinks({ variant }, { summary }, color) {
  if (!WITH_PUZZLES.includes(variant)) return [];
  /** @param {string} series @param {string} label */
  const link = (series, label) =>
    h('a', { class: 'button', href: seriesRoute(variant, series) }, icon('target'), label);
  const links = summary.practise
    .filter((it) => it.color === color)
    .map(({ theme, title }) => link(theme, `Puzzles: ${title}`));
  return links.length > 0 ? links : [link('mixed', 'Solve puzzles')];
}
