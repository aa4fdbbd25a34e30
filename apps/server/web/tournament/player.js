// What a tournament says to one player: where to be.
import { capitalise, h } from '../dom.js';
import { playTune } from '../play/sounds.js';
import { gameRoute } from '../router.js';
import { seatWarning } from '../seat-warning.js';
import { canKeepAwake } from '../wake-lock.js';
import { count, joined, points } from '../words.js';
import { button, hint } from './controls.js';
import { describeWait, hasRoundLeft } from './words.js';

/** @import { TournamentView } from '../protocol.js' */

/**
 * Where the viewer, who has joined, should be.
 * @param {TournamentView} view
 */
export function whereabouts({ you, stage, rounds, standings }) {
  const line = standings.find(({ name }) => name === you);
  const round = rounds.at(-1);
  const table = round?.tables.find(({ seats }) => seats.some(({ name }) => name === you));
  const score = line?.points === 1 ? count(1, 'point') : `${points(line?.points ?? 0)} points`;
  if (round && table && !table.result) {
    const color = table.seats.find(({ name }) => name === you)?.color ?? '';
    const rivals = table.seats.map(({ name }) => name).filter((name) => name !== you);
    return `Table ${table.table}: you have ${capitalise(color)} against ${joined(rivals)}.`;
  }
  if (line?.withdrawn) return 'You have been withdrawn. The organiser can bring you back.';
  if (!round) return 'You are in. The organiser will start round 1.';
  if (stage === 'finished') return `You finished in place ${line?.rank}, with ${score}.`;
  if (round.byes.includes(you ?? '')) return `You have a bye in round ${round.round}.`;
  return table
    ? `You have ${score}, and are in place ${line?.rank}.`
    : 'You start in the next round.';
}

/** @param {TournamentView} view */
const playsOn = (view) =>
  hasRoundLeft(view) && view.players.some(({ name, withdrawn }) => name === view.you && !withdrawn);

/** Whether the viewer may be called to a game at any moment. @param {TournamentView} view */
export const isAwaited = (view) => view.online && !view.clock?.days && playsOn(view);

/** @param {TournamentView} view */
const howToWait = (view) => [
  hint(
    `Keep this page open: it takes you to each game. Make your first move within ${describeWait(view.no_show_ms)}, or you forfeit.`,
  ),
  isAwaited(view) &&
    !canKeepAwake() &&
    hint('This page cannot keep your screen on, so turn its automatic lock off while you wait.'),
  isAwaited(view) && button('Try the sound of a new round', () => playTune('notice')),
];

/** @param {TournamentView} view @param {() => unknown} showLink opens the viewer's private link */
export function playerCard(view, showLink) {
  const { you, your_game, online, clock, stage } = view;
  return [
    h('h2', {}, h('bdi', {}, you)),
    h('p', { class: 'whereabouts' }, whereabouts(view)),
    your_game && h('a', { class: 'button primary', href: gameRoute(your_game) }, 'Go to your game'),
    ...(!your_game && online && playsOn(view) ? howToWait(view) : []),
    online && Boolean(clock?.days) && stage !== 'finished' && seatWarning(showLink),
  ];
}
