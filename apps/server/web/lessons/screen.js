// One lesson: a board, a task, and a word on each try.
import { loadGeometry } from '../board/art.js';
import { Board } from '../board/board.js';
import { announce, fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { Coach } from '../play/coach.js';
import { moveEntry } from '../play/entry.js';
import { Mover } from '../play/mover.js';
import { sound } from '../play/sounds.js';
import { describePly } from '../play/words.js';
import { openSetup } from '../setup.js';
import { bindKeys } from '../shortcuts.js';
import { VARIANTS } from '../variants.js';
import { Attempt } from './attempt.js';
import { lessonList } from './list.js';
import { lessonRoute, noteSolved } from './progress.js';

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 * @param {string} id
 */
export async function lessonScreen({ root, signal }, transport, id) {
  const ask = (/** @type {string[]} */ moves) => transport.ask('lessons', { lesson: id, moves });
  const [courses, first] = await Promise.all([transport.courses(), ask([])]);
  const [course] = courses.filter(({ lessons }) => lessons.some((lesson) => lesson.id === id));
  const { variant, lessons } = course;
  const index = lessons.findIndex((lesson) => lesson.id === id);
  const learner = first.boards[0].turn;
  const board = new Board(await loadGeometry(variant, learner));
  if (signal.aborted) return;

  const coach = new Coach();
  const [words, actions] = [h('div', { class: 'words' }), h('div', { class: 'choices' })];
  const contents = h('nav', { 'aria-label': 'Lessons' });
  const attempt = new Attempt(first, ask, {
    moved: showBoard,
    advanced() {
      coach.say(undefined);
      entry.clear();
      showBoard([]);
      showStep();
    },
    refused: (why) => coach.warn(why),
  });
  const mover = new Mover(attempt, board, coach);
  const entry = moveEntry((text) => attempt.read(text));

  /** @param {import('../board/route.js').Way[]} ways */
  function showBoard(ways) {
    const shown = attempt.board;
    // With a rival's king at the brink, it is the rival's way in that matters.
    const vortex = shown.vortex.find((it) => it.color === (first.vortex_for ?? learner));
    board.show(shown, ways, vortex);
    board.showArrows([]);
    board.spotlight(attempt.canMove ? attempt.view.spaces : [], 'goal');
    mover.draw();
    coach.show(
      {
        headline: '',
        you: learner,
        idle: attempt.canMove ? 'Touch a piece to see where it can go.' : '',
      },
      shown,
      vortex,
    );
  }

  function showMove() {
    const way = attempt.board.moves.find((move) => attempt.view.solutions.includes(move.long));
    if (!way || !attempt.canMove) return;
    board.showArrows([{ way, kind: 'better' }]);
    coach.say(describePly({ color: learner, san: '', move: way }));
  }

  function showStep() {
    const { state, text, task } = attempt.view;
    const isSolved = state === 'solved';
    const verdict = h('p', { class: 'task solved' }, icon('tick'), 'Well done');
    const explanation = h('p', {}, text);
    fill(words, isSolved ? [verdict, explanation] : [explanation, h('p', { class: 'task' }, task)]);
    if (!signal.aborted) announce(isSolved ? `Well done. ${text}` : `${text} ${task}`);
    entry.element.hidden = coach.element.hidden = isSolved;
    if (isSolved) noteSolved(id);
    fill(contents, lessonList(course, id));
    if (!isSolved) return void fill(actions, h('button', { onclick: showMove }, 'Show me'));
    sound('notice');
    const next = lessons[index + 1];
    const onward = next
      ? h('a', { class: 'button primary', href: lessonRoute(next.id) }, 'Next lesson')
      : h(
          'button',
          { class: 'primary', onclick: () => openSetup(transport, variant, 'computer') },
          'Play the computer',
        );
    fill(actions, !next && h('a', { class: 'button', href: '#/learn' }, 'All lessons'), onward);
    onward.focus();
  }

  bindKeys(signal, { Escape: () => mover.cancel(), '/': entry.focus });
  document.title = `${lessons[index].title} · Learn ${VARIANTS[variant].name}`;
  root.className = 'game lesson';
  const place = `${VARIANTS[variant].name} · ${index + 1} of ${lessons.length}`;
  fill(
    root,
    h('div', { class: 'stage' }, board.element),
    h(
      'div',
      { class: 'panel' },
      h('header', {}, h('p', { class: 'muted small' }, place), h('h1', {}, lessons[index].title)),
      words,
      coach.element,
      actions,
      entry.element,
    ),
    h('div', { class: 'about' }, contents),
  );
  showBoard([]);
  showStep();
}
