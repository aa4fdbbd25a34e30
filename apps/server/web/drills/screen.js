// Endgames to win or hold against perfect play: their list, and one of them.
import { loadGeometry } from '../board/art.js';
import { randomSeed } from '../chance.js';
import { fill, h, onSingleClick } from '../dom.js';
import { markedLink } from '../learning/lessons.js';
import { learningTabs } from '../learning/parts.js';
import { loadProgress, noteProgress } from '../learning/progress.js';
import { Exercise } from '../play/exercise.js';

/** @import { DrillTitle } from '../protocol.js' */
/** @import { Stage } from '../router.js' */
/** @import { Transport } from '../transport/types.js' */

/** @param {string} id */
const drillRoute = (id) => `#/drills/${id}`;

/** @param {DrillTitle[]} drills @param {string[]} done @param {string} [current] */
const drillList = (drills, done, current) =>
  h(
    'ol',
    { class: 'lesson-list' },
    drills.map(({ id, title, text }, index) =>
      markedLink(
        { href: drillRoute(id), index, isSolved: done.includes(id), isCurrent: id === current },
        current ? title : h('span', {}, h('strong', {}, title), h('small', {}, text)),
      ),
    ),
  );

/** @param {Stage} stage @param {Transport} transport */
export async function drillsScreen({ root, signal }, transport) {
  const [drills, progress] = await Promise.all([transport.drills(), loadProgress(transport)]);
  if (signal.aborted) return;
  document.title = 'Endgames · vorchess';
  root.className = 'sheets';
  fill(
    root,
    learningTabs('Endgames'),
    h('h1', {}, 'VorChess endgames'),
    h(
      'p',
      { class: 'muted' },
      'These endings are solved, so your opponent plays perfectly. Each go is a new position.',
    ),
    h('div', { class: 'card sheet' }, drillList(drills, progress.drills)),
  );
}

/** @param {Stage} stage @param {Transport} transport @param {string} id @param {string} [asked] the seed of the position */
export async function drillScreen(stage, transport, id, asked) {
  const { root, signal } = stage;
  const seed = Number(asked ?? randomSeed());
  history.replaceState(null, '', `${drillRoute(id)}/${seed}`);
  fill(root, h('p', { class: 'trouble delayed', role: 'status' }, 'Solving this ending…'));
  const ask = (/** @type {string[]} */ moves) =>
    transport.ask('drills', { drill: id, seed, moves });
  const [drills, first, progress] = await Promise.all([
    transport.drills(),
    ask([]),
    loadProgress(transport).catch(() => undefined),
  ]);
  const geometry = await loadGeometry('vorchess', first.color);
  if (signal.aborted) return;

  const index = drills.findIndex((drill) => drill.id === id);
  const [{ title }, next] = drills.slice(index);
  const done = progress?.drills ?? [];
  let wasHelped = false;
  const exercise = new Exercise(stage, geometry, {
    title,
    place: `Endgames · ${index + 1} of ${drills.length}`,
    first,
    ask,
    advanced: show,
  });
  const another = h(
    'button',
    { onclick: onSingleClick(() => (location.hash = drillRoute(id))) },
    'Another position',
  );
  const showMe = h('button', {}, 'Show me');
  showMe.addEventListener('click', () => {
    wasHelped ||= exercise.attempt.canMove;
    exercise.showMove(exercise.attempt.view.solutions);
  });

  function show() {
    const { state, text, task } = exercise.attempt.view;
    if (state !== 'solved') exercise.showTask(text, task, showMe, another);
    else if (wasHelped)
      exercise.showEnd('You got there', `${text} Now try one without help.`, another);
    else {
      done.push(id);
      void noteProgress(transport, { type: 'drill', id });
      const href = next ? drillRoute(next.id) : '#/drills';
      const onward = h(
        'a',
        { class: 'button primary', href },
        next ? 'Next ending' : 'All endings',
      );
      exercise.showEnd('Well done', text, another, onward);
    }
    fill(exercise.aside, h('nav', { 'aria-label': 'Endgames' }, drillList(drills, done, id)));
  }

  document.title = `${title} · Endgames`;
  show();
}
