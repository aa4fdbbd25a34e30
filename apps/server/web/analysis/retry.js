// A second try at a mistake, with the engine's lines and the better move out of sight.
import { readLink, recordRoute } from '../board-links.js';
import { loadGeometry } from '../board/art.js';
import { capitalise, fill, h, messageOf, onSingleClick } from '../dom.js';
import { toolButton } from '../icons.js';
import { Exercise } from '../play/exercise.js';
import { openSetup } from '../setup.js';
import { findingsFor, lessonsOf, practiceLinks } from './findings.js';
import { moveName } from './words.js';

/** @import { AnalysisView, MoveView } from '../protocol.js' */
/** @typedef {import('../play/attempt.js').Step & { reply?: MoveView | null }} Try */

/** @param {AnalysisView} view @param {number} ply the mistake */
export const retryRoute = async (view, ply) =>
  (await recordRoute({ ...view, node: ply })).replace('#/analysis/', '#/retry/');

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 * @param {string} link
 */
export async function retryScreen(stage, transport, link) {
  const view = await transport.ask('analysis', { state: await readLink(link) });
  const { variant, pgn, node: ply } = view;
  const { parent, color } = view.nodes[ply];
  if (parent === null) throw new Error('this link names no move to try again');
  const state = { pgn, node: parent };
  const [{ board }, geometry] = await Promise.all([
    transport.ask('analysis', { state }),
    loadGeometry(variant, color),
  ]);
  if (stage.signal.aborted) return;

  const findings = findingsFor(view);
  const mistake = findings?.moves.find((move) => move.ply === ply);
  const all = findings ? lessonsOf(findings, color) : [];
  const next = all.find((move) => move.ply > ply);
  const number = all.findIndex((move) => move.ply === ply) + 1;
  const judge = (/** @type {string} */ move) => transport.ask('analysis/retry', { state, move });

  /** @param {string[]} moves @returns {Promise<Try>} */
  async function ask([move]) {
    const { good, text, board: after, reply } = await judge(move);
    return { state: good ? 'solved' : 'missed', text, boards: [after], reply };
  }

  const exercise = new Exercise(stage, geometry, {
    title: 'Try again',
    place: number > 0 ? `Mistake ${number} of ${all.length}` : 'Review',
    first: /** @type {Try} */ ({ state: 'open', text: '', boards: [board] }),
    ask,
    missed: ({ reply }) => reply && exercise.board.showArrows([{ way: reply, kind: 'threat' }]),
    advanced: showEnd,
  });
  const goTo = (/** @type {() => Promise<string>} */ route) =>
    onSingleClick(async () => (location.hash = await route()));
  const toReview = goTo(() => recordRoute(view));
  const toNext = next && goTo(() => retryRoute(view, next.ply));

  async function showBetter() {
    try {
      const played = view.board.last_move?.long ?? '';
      exercise.showMove([mistake?.better_long ?? (await judge(played)).best.long]);
    } catch (error) {
      exercise.coach.warn(messageOf(error));
    }
  }

  function showEnd() {
    const { text } = exercise.attempt.view;
    const primary = (
      /** @type {string} */ label,
      /** @type {(event: Event) => unknown} */ onclick,
    ) => h('button', { class: 'primary', onclick }, label);
    if (toNext) return exercise.showEnd('Well done', text, primary('Next mistake', toNext));
    exercise.showEnd(
      'Well done',
      text,
      ...(findings ? practiceLinks(view, findings, color) : []),
      primary('Play the computer', () => openSetup(transport, variant, 'computer')),
    );
  }

  const way = view.board.last_move;
  exercise.draw({ arrows: way ? [{ way, kind: 'other' }] : [] });
  exercise.showTask(
    [`${capitalise(color)} played ${moveName(view, ply)}.`, mistake?.reason]
      .filter(Boolean)
      .join(' '),
    'Find a better move.',
    h('button', { onclick: showBetter }, 'Show me'),
    toNext && h('button', { onclick: toNext }, 'Skip'),
  );
  fill(exercise.aside, toolButton('graph', 'Back to the review', toReview));
  document.title = 'Try again · vorchess';
}
